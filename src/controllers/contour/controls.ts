import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Limit, Protection, Unmodelled } from '../../model/controls.js'
import type { Reason } from '../../model/hops.js'
import type { Installation } from '../../model/installation.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { otherAnnotations, otherFields, wholeSpecOf } from '../../toolkit/hops/controls.js'
import { given, knownLimits, limitOf, NO_LIMIT, secondsOrDuration, type Given } from '../../toolkit/hops/limits.js'
import { servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { itemsAt, partAt, textAt, valueAt, without } from '../../toolkit/hops/spec-values.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { concat, mapDefined } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { PREFIX } from './annotations.js'
import { classOf, installationsTaking } from './http-proxy/serving.js'
import type { Placed } from './http-proxy/tree.js'
import { configOf } from './installation/config.js'

const ANY = /^/
const ANNOTATIONS = {
  modelled: /^(ingress\.class|(response|request)-timeout|tls-cert-namespace|upstream-protocol\..*)$/,
  tuning: ANY,
}

function seconds(text: string): number | undefined {
  return /^infinit[ye]$/.test(text) ? Infinity : secondsOrDuration(text)
}

/** With no Contour visible, the stock values hold. Envoy's idle timeout runs in both directions. */
function limitsOf(config: object | undefined, response: Given, idle: Given): Controls['limits'] {
  const configured = (name: string, stock: number): Limit | undefined =>
    config && limitOf(given(`timeouts.${name}`, textAt(config, `timeouts.${name}`), 'metadata'), seconds, stock)
  const silence = idle.text ? limitOf(idle, seconds) : configured('stream-idle-timeout', 300)
  return knownLimits({
    'body-size': NO_LIMIT,
    'connect-timeout': configured('connect-timeout', 2),
    'read-timeout': silence,
    'send-timeout': silence,
    // A timeout of 0 asks for the stock one.
    'request-timeout': limitOf(seconds(response.text ?? '') === 0 ? { ...response, text: '' } : response, seconds, 15),
  })
}

function configIn([installation]: readonly Installation[], cluster: ClusterView): object | undefined {
  return installation ? configOf(installation, cluster) : {}
}

function otherConfig(config: object | undefined): Controls['unmodelled'] {
  const modelled = /^(?!(globalExtAuth|rateLimitService|policy|tls|network|disable(PermitInsecure|MergeSlashes))$)/
  return otherFields(config, "Contour's configuration", { modelled, tuning: /^(?!globalExtAuth|disable)/ })
}

export function controls(bound: BoundIngress, route: Route, _arrival: Arrival, cluster: ClusterView): Controls {
  const { ingress } = bound
  const config = configIn(installationsServing(bound, cluster), cluster)
  const name = ingress.annotations.get(`${PREFIX}response-timeout`) ? 'response-timeout' : 'request-timeout'
  const response = given(name, ingress.annotations.get(PREFIX + name), annotationField(PREFIX + name))
  const annotated = [ingress, ...servicesOfRoute(bound, route, cluster)]
  return {
    protections: [],
    limits: limitsOf(config, response, given('', '', '')),
    unmodelled: [
      ...concat(annotated, object => otherAnnotations(object, [PREFIX], ANNOTATIONS)),
      ...otherConfig(config),
    ],
  }
}

const LISTS = [
  ['ipAllowPolicy', 'allow-list'],
  ['ipDenyPolicy', 'deny-list'],
] as const

/** A route's own list, or its own policy for authorization or a JWT, replaces the host's. */
function protectionsOf(
  { mount: { root }, route: { field } }: Placed,
  host: unknown,
  route: unknown,
  isTls: boolean,
): Protection[] {
  const by = (key: string): Reason => ({ because: `${key} is set`, field })
  const listing = LISTS.some(([key]) => itemsAt(route, key).length > 0) ? route : host
  const found: Protection[] = mapDefined(LISTS, ([key, type]) => {
    const ranges = itemsAt(listing, key).map(item => textAt(item, 'cidr'))
    return ranges.length > 0 ? { type, ranges, ...by(key) } : undefined
  })
  if ([host, route].some(part => ['local', 'global.descriptors'].some(key => valueAt(part, `rateLimitPolicy.${key}`))))
    found.push({ type: 'rate-limit', ...by('rateLimitPolicy') })
  if (!isTls) return found
  const extension = valueAt(host, 'authorization.extensionRef')
  if (extension && !valueAt(valueAt(route, 'authPolicy') ?? valueAt(host, 'authorization.authPolicy'), 'disabled')) {
    const against = `ExtensionService ${textAt(extension, 'namespace') || root.namespace}/${textAt(extension, 'name')}`
    found.push({ type: 'external-auth', against, ...by('authorization') })
  }
  const required = textAt(route, 'jwtVerificationPolicy.require')
  const provider = itemsAt(host, 'jwtProviders').find(one =>
    required ? textAt(one, 'name') === required : valueAt(one, 'default'),
  )
  if (provider && !valueAt(route, 'jwtVerificationPolicy.disabled'))
    found.push({ type: 'token-auth', against: textAt(provider, 'issuer'), ...by('jwtProviders') })
  const client = valueAt(host, 'tls.clientValidation')
  const secret = textAt(client, 'caSecret')
  if (secret && !valueAt(client, 'optionalClientCertificate') && !valueAt(client, 'skipClientCertValidation')) {
    const against = `Secret ${secret.includes('/') ? secret : `${root.namespace}/${secret}`}`
    found.push({ type: 'client-certificate', against, ...by('clientValidation') })
  }
  return found
}

export function controlsOfRoute(found: Placed, { request }: Arrival, cluster: ClusterView): Controls {
  const {
    mount,
    proxy,
    route: { field },
  } = found
  const [host, route] = [wholeSpecOf(mount.root).virtualhost, partAt(proxy, field)]
  const config = configIn(installationsTaking(classOf(mount.root), cluster), cluster)
  const timeout = (name: string): Given => given(`timeoutPolicy.${name}`, textAt(route, `timeoutPolicy.${name}`), field)
  const rest = (part: unknown, of: string, ...modelled: string[]): Unmodelled[] =>
    otherFields(without(part, ...modelled), of, { modelled: /^$/, tuning: ANY })
  const lists = LISTS.map(([key]) => key)
  // A list may go by X-Forwarded-For, and not by the peer.
  const isByHeader = [host, route].some(part =>
    lists.some(key => itemsAt(part, key).some(item => textAt(item, 'source') === 'Remote')),
  )
  return {
    protections: protectionsOf(found, host, route, request.scheme === 'https'),
    limits: limitsOf(config, timeout('response'), timeout('idle')),
    unmodelled: [
      ...rest(host, 'the virtualhost', 'fqdn', 'tls', ...lists),
      ...rest(valueAt(host, 'tls'), 'its tls', 'secretName', 'passthrough', 'clientValidation'),
      ...rest(valueAt(host, 'tls.clientValidation'), 'clientValidation', 'caSecret'),
      ...rest(
        route,
        'the route',
        'conditions',
        'services',
        'permitInsecure',
        'pathRewritePolicy',
        'requestRedirectPolicy',
        'timeoutPolicy',
        'authPolicy',
        'jwtVerificationPolicy',
        ...lists,
      ),
      ...rest(valueAt(route, 'authPolicy'), 'authPolicy', 'disabled'),
      ...concat(itemsAt(route, 'services'), one =>
        valueAt(one, 'mirror')
          ? rest({ mirror: one }, 'the route')
          : rest(one, 'a service', 'name', 'port', 'weight', 'protocol'),
      ),
      ...(isByHeader ? [{ what: 'the source of a list of addresses', content: 'Remote' }] : []),
      ...otherConfig(config),
    ],
  }
}
