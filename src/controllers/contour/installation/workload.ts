import type { BoundIngress } from '../../../model/controller.js'
import type { AddressSource, Diagnosis, Installation } from '../../../model/installation.js'
import type { CommandLine, Container, Ingress, Workload } from '../../../model/records.js'
import { keyOf } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { splitList } from '../../../toolkit/annotations/values.js'
import { flag, imageIs, isWrapped } from '../../../toolkit/installation/command-line.js'
import { describeInstallation, installationsServing } from '../../../toolkit/installation/installations.js'
import { unwatchedNamespace } from '../../../toolkit/installation/settings.js'
import { quote } from '../../../util/text.js'
import { configMapNames, configOf, flagsAreVisible } from './config.js'

/** Envoy's pods run the same image, to bootstrap and to shut down. */
export function runsIn(container: Container): boolean {
  return imageIs(container, 'contour') && (container.commandLine?.args.includes('serve') ?? false)
}

export function configMapsOf(workload: Workload): string[] {
  return workload.containers.some(runsIn) ? configMapNames(workload).map(name => keyOf(workload.namespace, name)) : []
}

export function excludes(installation: Installation, { namespace }: Pick<Ingress, 'namespace'>): Diagnosis | undefined {
  const watched = splitList(flag(installation.commandLine, 'watch-namespaces')?.value ?? '')
  if (isWrapped(installation.commandLine)) return undefined
  return unwatchedNamespace(installation, namespace, {
    watched,
    setting: '--watch-namespaces',
    chartValue: 'contour.extraArgs',
  })
}

/** One of the installations that serve the Ingress, if all of them visibly refuse ExternalName Services. */
export function refusesExternalNames(bound: BoundIngress, cluster: ClusterView): Installation | undefined {
  const installations = installationsServing(bound, cluster)
  const configs = installations.map(found => configOf(found, cluster))
  return configs.every(config => config && !config.enableExternalNameService) ? installations[0] : undefined
}

function ownNamespace({ env, hasEnvFrom }: CommandLine): string | undefined {
  return env.has('CONTOUR_NAMESPACE') || hasEnvFrom ? env.get('CONTOUR_NAMESPACE') : 'projectcontour'
}

export function addressSource(installation: Installation, cluster: ClusterView): AddressSource {
  const { commandLine } = installation
  if (!flagsAreVisible(commandLine)) return { type: 'unknown' }
  const config = configOf(installation, cluster)
  const setting = (
    name: 'ingress-status-address' | `envoy-service-${'name' | 'namespace'}`,
    byDefault: string | undefined,
  ): string | undefined => {
    const given = flag(commandLine, name)
    return given ? given.value : config && (config[name] ?? byDefault)
  }
  const address = setting('ingress-status-address', '')
  if (address)
    return {
      type: 'own',
      evidence: `${describeInstallation(installation)} publishes ${quote(address)} (--ingress-status-address).`,
    }
  const [namespace, name] = [
    setting('envoy-service-namespace', ownNamespace(commandLine)),
    setting('envoy-service-name', 'envoy'),
  ]
  if (address === undefined || !namespace || !name) return { type: 'unknown' }
  return {
    type: 'service',
    namespace,
    name,
    setting: '--envoy-service-name',
    fix: "Set --ingress-status-address (chart value contour.ingressStatusAddress), or make Envoy's Service a LoadBalancer (envoy.service.type).",
    yields: ({ spec, addresses }) => {
      if (addresses.length > 0) return 'address'
      return spec.type === 'LoadBalancer'
        ? 'pending'
        : { never: `Contour copies its load balancer status, and type ${spec.type} has none.` }
    },
  }
}
