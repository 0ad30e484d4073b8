import type { BoundIngress } from '../../../model/controller.js'
import type { Installation, Release } from '../../../model/installation.js'
import type { ClusterView } from '../../../model/view.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { entryPointsOf, type EntryPoint } from '../../../toolkit/shared/traefik-entry-points.js'
import { optionsOf } from '../../../toolkit/shared/traefik-options.js'
import { traefiksServing, type Running } from '../../../toolkit/shared/traefik-routers.js'
import { PROVIDER } from '../names.js'

/** What an installation's settings change about routing. `undefined` is a setting that cannot be seen. */
export interface Setup {
  readonly installation: Installation | undefined
  readonly release: Release | undefined
  readonly strictPrefixes: boolean | undefined
  readonly v2Syntax: boolean | undefined
  /** Before 3.7 a wildcard host became a regular expression, which makes a longer rule. */
  readonly regexpWildcards: boolean | undefined
  readonly externalNames: boolean | undefined
  readonly entryPoints: readonly EntryPoint[] | undefined
  /** The only namespaces that may refer to objects of other providers. Empty: all of them. */
  readonly crossProviderNamespaces: readonly string[] | undefined
}

export function setupOf({ installation, release }: Running): Setup {
  const options = optionsOf(installation)
  const syntax = options.text('core.defaultrulesyntax')
  const isTraefik2 = isBefore(release, '3.0')
  // Any other text is a variable that is yet to be filled in.
  const isV3Default = syntax === '' || syntax === 'v3'
  return {
    installation,
    release,
    strictPrefixes: options.isOn(`${PROVIDER}.strictprefixmatching`),
    v2Syntax: isTraefik2 === true || syntax === 'v2' ? true : isV3Default ? isTraefik2 : undefined,
    regexpWildcards: isBefore(release, '3.7'),
    externalNames: options.isOn(`${PROVIDER}.allowexternalnameservices`),
    entryPoints: entryPointsOf(options),
    crossProviderNamespaces: options.list(`${PROVIDER}.crossprovidernamespaces`),
  }
}

/** Of the installations that may serve all of these Ingresses. With none visible, one whose settings are unknown. */
export function setupsServing(ingresses: readonly BoundIngress[], cluster: ClusterView): Setup[] {
  return traefiksServing(ingresses, cluster).map(setupOf)
}

/** Whether a router with this list of entry points is on this one. */
export function listensOn(listed: readonly string[], { name, isDefault }: EntryPoint): boolean {
  return listed.length === 0 ? isDefault : listed.some(item => item.toLowerCase() === name)
}
