import type { BoundIngress } from '../../../model/controller.js'
import type { Installation } from '../../../model/installation.js'
import type { ClusterView } from '../../../model/view.js'
import { isWrapped, switchFlag } from '../../../toolkit/installation/command-line.js'
import { installationsOf, installationsServing } from '../../../toolkit/installation/installations.js'
import { distinct, mapDefined } from '../../../util/collections.js'
import { perView } from '../../../util/memo.js'
import { SPEC_CONTROLLER } from '../examples.js'
import { CONTROLLER_ID } from '../hosts.js'
import { excludes, flagValue, servesClass } from '../installation/scope.js'
import type { Server } from './records.js'

/** Which installations take an object, and whether one of them takes two. */

export function visibleInstallations(cluster: ClusterView): Installation[] {
  return installationsOf({ id: CONTROLLER_ID }, cluster)
}

/** Undefined where the flag cannot be seen. */
export function switchOf({ commandLine }: Installation, name: string, byDefault: boolean): boolean | undefined {
  return isWrapped(commandLine) ? undefined : switchFlag(commandLine, name, byDefault)
}

/** Those that take it, or may. */
export const installationsTaking = perView((server: Server, cluster: ClusterView): readonly Installation[] =>
  visibleInstallations(cluster).filter(
    found =>
      switchOf(found, 'enable-custom-resources', true) !== false &&
      (server.spec.className === '' || servesClass(found, server.spec) !== false) &&
      !excludes(found, server, cluster),
  ),
)

function declaredClasses(cluster: ClusterView): string[] {
  return mapDefined(cluster.ingressClasses(), ({ name, controller }) =>
    controller === SPEC_CONTROLLER ? name : undefined,
  )
}

/** Its own class, or all that F5 is seen to serve. Where none is seen, the default of -ingress-class. */
export function classesOf(server: Server, cluster: ClusterView): string[] {
  if (server.spec.className) return [server.spec.className]
  const byFlag = installationsTaking(server, cluster).map(({ commandLine }) =>
    flagValue(commandLine, 'ingress-class', 'nginx'),
  )
  const seen = mapDefined(byFlag, name => name)
  const all = distinct(seen.length > 0 && seen.length === byFlag.length ? seen : [...seen, ...declaredClasses(cluster)])
  return all.length > 0 ? all : ['nginx']
}

export type Party = Server | BoundIngress

function placeOf(
  party: Party,
  cluster: ClusterView,
): { className: string; namespace: string; installations: readonly Installation[] } {
  return 'ingress' in party
    ? {
        className: party.className,
        namespace: party.ingress.namespace,
        installations: installationsServing(party, cluster),
      }
    : {
        className: party.spec.className,
        namespace: party.namespace,
        installations: installationsTaking(party, cluster),
      }
}

export interface Meeting {
  readonly isCertain: boolean
  /** The visible ones that take both, or may. */
  readonly installations: readonly Installation[]
}

/** Undefined where no installation takes both. */
export function meetingOf(server: Server, party: Party, cluster: ClusterView): Meeting | undefined {
  const [a, b] = [placeOf(server, cluster), placeOf(party, cluster)]
  if (a.className && b.className && a.className !== b.className) return undefined
  const installations = a.installations.filter(found => b.installations.includes(found))
  if (installations.length === 0 && a.installations.length + b.installations.length > 0) return undefined

  const className = a.className || b.className
  const isSeen = (found: Installation): boolean =>
    servesClass(found, { className }) !== undefined &&
    switchOf(found, 'enable-custom-resources', true) === true &&
    (a.namespace === b.namespace ||
      ['watch-namespace', 'watch-namespace-label'].every(name => flagValue(found.commandLine, name) !== undefined))
  const isCertain = (): boolean => {
    if ('ingress' in party && !party.certain) return false
    if (installations.some(isSeen)) return true
    const visible = visibleInstallations(cluster).length
    if (visible > 1 || visible > installations.length) return false
    // One installation is assumed, as for Ingresses, unless the classes show more. They may watch different namespaces.
    const declared = declaredClasses(cluster)
    if (a.className !== b.className) return declared.length === 1 && declared[0] === className
    if (className === '') return declared.length <= 1 || a.namespace === b.namespace
    return declared.includes(className) || !cluster.ingressClass(className)
  }
  return { isCertain: isCertain(), installations }
}
