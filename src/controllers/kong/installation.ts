import type { ClassBinding } from '../../model/controller.js'
import { publishedService, unwatchedNamespace } from '../../model/controller-settings.js'
import {
  describeInstallation,
  type AddressSource,
  type Diagnosis,
  type Installation,
} from '../../model/installation.js'
import { flag, imageIs, isWrapped, switchFlag } from '../../model/launch.js'
import { perRecord } from '../../model/memo.js'
import type { Container, Ingress, Launch } from '../../model/resources.js'
import { quote } from '../../model/text.js'
import { goBool, isGoTrue, splitList, valueOf } from '../../model/values.js'

export function runsIn(container: Container): boolean {
  // ngrok once published its controller under the same name.
  return (
    imageIs(container, 'kubernetes-ingress-controller', 'kong-ingress-controller') &&
    !imageIs(container, 'ngrok/kubernetes-ingress-controller')
  )
}

/** Every flag can also be given as a variable. Nothing, where it cannot be seen. */
function variable(launch: Launch, name: string, byDefault: string): string | undefined {
  const key = `CONTROLLER_${name.toUpperCase().replaceAll('-', '_')}`
  if (!launch.env.has(key)) return launch.hasEnvFrom ? undefined : byDefault
  const value = launch.env.get(key)
  // A variable may refer to others, just as an argument may.
  return value && flag({ ...launch, args: [`--${name}=${value}`] }, name)?.value
}

function setting(launch: Launch, name: string, byDefault = ''): string | undefined {
  const given = flag(launch, name)
  return given ? given.value : variable(launch, name, byDefault)
}

/** The values of a flag that is given several times add up. */
function listSetting(launch: Launch, name: string): string[] | undefined {
  const given = launch.args.flatMap((argument, index) => {
    if (argument.split('=')[0] !== `--${name}`) return []
    return [flag({ ...launch, args: launch.args.slice(index, index + (argument.includes('=') ? 1 : 2)) }, name)?.value]
  })
  const values = given.length > 0 ? given : [variable(launch, name, '')]
  return values.includes(undefined) ? undefined : splitList(values.join())
}

/** What is absent cannot be seen. */
interface Settings {
  readonly className?: string | undefined
  readonly namespaces?: readonly string[] | undefined
  readonly gates?: readonly string[] | undefined
  readonly updatesStatus?: boolean | undefined
  readonly addresses?: readonly string[] | undefined
  readonly publishService?: string | undefined
}

const settingsOf = perRecord(({ launch }: Installation): Settings => {
  if (isWrapped(launch)) return {}
  return {
    className: setting(launch, 'ingress-class', 'kong'),
    namespaces: listSetting(launch, 'watch-namespace'),
    gates: listSetting(launch, 'feature-gates'),
    updatesStatus: flag(launch, 'update-status')
      ? switchFlag(launch, 'update-status', true)
      : valueOf(goBool, variable(launch, 'update-status', 'true')),
    addresses: listSetting(launch, 'publish-status-address'),
    publishService: setting(launch, 'publish-service'),
  }
})

/** For a feature gate that is off by default. */
export function gateIsOn(installation: Installation, gate: string): boolean | undefined {
  const pairs = settingsOf(installation).gates?.map(entry => splitList(entry, '='))
  return pairs?.some(([name, value]) => name === gate && isGoTrue(value))
}

export function servesClass(installation: Installation, { className }: ClassBinding): boolean | undefined {
  const own = settingsOf(installation).className
  return own && className ? own === className : undefined
}

export function excludes(installation: Installation, { namespace }: Ingress): Diagnosis | undefined {
  const { namespaces = [] } = settingsOf(installation)
  return unwatchedNamespace(installation, namespace, {
    watched: namespaces,
    setting: '--watch-namespace',
    chartValue: 'ingressController.watchNamespaces',
  })
}

export function addressSource(installation: Installation): AddressSource {
  const who = describeInstallation(installation)
  const { updatesStatus, addresses, publishService } = settingsOf(installation)
  if (updatesStatus === false) {
    return {
      type: 'off',
      evidence: `${who} runs with --update-status=false (CONTROLLER_UPDATE_STATUS), so it writes no address.`,
      fix: 'Set --update-status=true (chart value ingressController.env.update_status).',
    }
  }
  if (!updatesStatus || !addresses) return { type: 'unknown' }
  if (addresses.length > 0)
    return { type: 'own', evidence: `${who} publishes ${quote(addresses.join())} (--publish-status-address).` }
  if (publishService === '') {
    return {
      type: 'off',
      evidence: `${who} has neither --publish-service nor --publish-status-address, so it has no address to write.`,
      fix: "Set --publish-service to the proxy's Service (chart value ingressController.env.publish_service).",
    }
  }
  return publishedService(publishService, {
    setting: '--publish-service',
    fix: 'To publish a fixed address, set --publish-status-address (chart value ingressController.env.publish_status_address).',
    yields: ({ spec, addresses: published }) => {
      if (spec.type === 'LoadBalancer') return published.length > 0 ? 'address' : 'pending'
      if (spec.type === 'ExternalName') return { never: 'An ExternalName Service has no cluster IP to publish.' }
      return spec.clusterIP === 'None' ? 'unknown' : 'address'
    },
  })
}
