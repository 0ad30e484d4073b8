import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Protection } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { given, haproxyLimits, haproxySeconds, limitOf, NO_LIMIT, type Given } from '../../toolkit/hops/limits.js'
import { servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { configured, isAddressOrRange, otherSettings, secretAs } from '../../toolkit/shared/haproxy.js'
import { isOn, PREFIX, techAnnotations } from './annotations.js'
import { proxy, reader } from './proxy.js'

const MODELLED =
  /^(ingress\.class|(allow|deny)-list|(white|black)list|auth-.*|(ssl|request)-redirect.*|timeout-server|ssl-passthrough|server-(ssl|proto)|route-acl|request-capture.*|.*-slots|servers-increment|standalone-backend)$/
const OF_CONFIG_MAP = ['global-config-snippet', 'frontend-config-snippet']

export function controls(bound: BoundIngress, route: Route, { request }: Arrival, cluster: ClusterView): Controls {
  const [service] = servicesOfRoute(bound, route, cluster)
  const [read, withService] = [reader(bound, cluster), reader(bound, cluster, service)]
  const global = (name: string): Given => given(name, configured(bound, name, cluster), 'metadata')
  const protections: Protection[] = []
  for (const [type, older] of [
    ['allow-list', 'whitelist'],
    ['deny-list', 'blacklist'],
  ] as const) {
    const { text = '', because, field } = read(read(type).text ? type : older)
    // One bad item voids the list.
    if (text.startsWith('patterns/')) protections.push({ type, against: text, because, field })
    else if (text.split(',').every(item => isAddressOrRange(item.trim())))
      protections.push({ type, ranges: splitList(text), because, field })
  }
  const [login, rate, authority] = [read('auth-type'), read('rate-limit-requests'), global('client-ca')]
  const isHttp = read('ssl-passthrough').text !== 'true'
  if (isHttp && login.text === 'basic-auth')
    protections.push({ ...login, type: 'basic-auth', against: secretAs(read('auth-secret').text, bound) })
  if (Number(rate.text) > 0) protections.push({ ...rate, type: 'rate-limit' })
  if (isHttp && request.scheme === 'https' && authority.text && !isOn(global('client-crt-optional').text))
    protections.push({ ...authority, type: 'client-certificate', against: secretAs(authority.text, bound) })

  const isRewritten = proxy.rewrite?.(bound, route, cluster)?.apply(request.path) !== undefined
  const isOpen = (name: string): boolean => (name === 'path-rewrite' ? !isRewritten : !MODELLED.test(name))
  const names = [...techAnnotations.names, ...OF_CONFIG_MAP].filter(isOpen)
  const textOf = (name: string): string | undefined =>
    (OF_CONFIG_MAP.includes(name) ? global : techAnnotations.row(name)?.on === 'Ingress' ? read : withService)(name)
      .text
  const [connect, server] = [
    limitOf(global('timeout-connect'), haproxySeconds, 5),
    limitOf(withService('timeout-server'), haproxySeconds, 50),
  ]
  return {
    protections,
    limits: haproxyLimits(connect, server, NO_LIMIT),
    unmodelled: otherSettings(PREFIX, names, textOf, /snippet|^cr-|^path-rewrite/),
  }
}
