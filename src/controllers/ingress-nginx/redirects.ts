import type { BoundIngress } from '../../model/controller.js'
import type { Redirect } from '../../model/hops.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { goBool, splitList, valueOf } from '../../toolkit/annotations/values.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { fromWww, locationRedirects, toHttps } from '../../toolkit/shared/nginx-redirects.js'
import { concat } from '../../util/collections.js'
import { settingsOf } from './installation/workload.js'
import { wwwTwin } from './rules/hosts/names.js'
import { fieldOf, isCanary, isOn, setting } from './settings.js'

const [FORCE, WITH_TLS] = ['force-ssl-redirect', 'ssl-redirect'] as const

/** Only what is sure: the ConfigMap holds the default of both annotations. */
function httpsRedirect(bound: BoundIngress, { host, path }: Route, cluster: ClusterView): Redirect | undefined {
  const configs = installationsServing(bound, cluster).map(found => settingsOf(found, cluster))
  const exempt = concat(configs, config =>
    splitList(config?.get('no-tls-redirect-locations') ?? '/.well-known/acme-challenge'),
  )
  if (exempt.some(prefix => path?.value.startsWith(prefix))) return undefined
  const own = (name: string): boolean | undefined => valueOf(goBool, setting(bound, name))
  const isDefault = (name: string, stock: boolean): boolean =>
    configs.length === 0 ? stock : configs.every(config => config && (valueOf(goBool, config.get(name)) ?? stock))
  if (own(FORCE)) return toHttps(FORCE, FORCE, fieldOf(bound, FORCE))
  if (own(FORCE) ?? isDefault(FORCE, false)) return toHttps(FORCE, `${FORCE} in its ConfigMap`, 'spec')
  // Any entry gives every host of the Ingress a certificate, if only the default one.
  if (!host || bound.ingress.spec.tls.length === 0 || !(own(WITH_TLS) ?? isDefault(WITH_TLS, true))) return undefined
  return toHttps(WITH_TLS, `${WITH_TLS}, with spec.tls`, 'spec.tls')
}

export function redirects(bound: BoundIngress, route: Route, cluster: ClusterView): Redirect[] | undefined {
  if (isCanary(bound) || bound.flags?.isPrefixUnseen) return undefined
  const found = locationRedirects({ text: name => setting(bound, name), field: name => fieldOf(bound, name) })
  const secure = httpsRedirect(bound, route, cluster)
  if (secure) found.push(secure)
  if (/^[^*]/.test(route.host) && isOn(bound, 'from-to-www-redirect'))
    found.push(fromWww(wwwTwin(route.host), fieldOf(bound, 'from-to-www-redirect')))
  return found
}
