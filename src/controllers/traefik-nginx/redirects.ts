import type { BoundIngress } from '../../model/controller.js'
import type { Redirect } from '../../model/hops.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { fromWww, locationRedirects, toHttps } from '../../toolkit/shared/nginx-redirects.js'
import { entryPointRedirects } from '../../toolkit/shared/traefik-listeners.js'
import { fieldOf, isOn, textOf } from './annotations.js'
import { dialectsServing } from './dialects.js'
import { wwwTwin } from './exposure.js'

export function redirects(bound: BoundIngress, { host, field }: Route, cluster: ClusterView): Redirect[] | undefined {
  const { ingress } = bound
  const generation = { isEarly: dialectsServing([bound], cluster).some(({ isEarly }) => isEarly) }
  const has = (name: string): boolean => isOn(ingress, name, generation)
  const text = (name: string): string | undefined => textOf(ingress, name, generation)
  if (has('canary')) return undefined
  const found = entryPointRedirects(installationsServing(bound, cluster), field)
  if (has('force-ssl-redirect'))
    found.push(toHttps('force-ssl-redirect', 'force-ssl-redirect', fieldOf('force-ssl-redirect')))
  else if (ingress.spec.tls.length > 0 && (text('ssl-redirect') === undefined || has('ssl-redirect')))
    found.push(toHttps('ssl-redirect', 'ssl-redirect, with spec.tls', 'spec.tls'))
  found.push(...locationRedirects({ text, field: fieldOf }))
  const twin = has('from-to-www-redirect') && wwwTwin(host)
  return twin ? [...found, fromWww(twin, fieldOf('from-to-www-redirect'))] : found
}
