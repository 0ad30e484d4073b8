import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Limit, Protection, Unmodelled } from '../../model/controls.js'
import type { HttpRequest } from '../../model/request.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { ingressesByHost } from '../../rules/protocols/neighbours.js'
import { contentOf, otherFields, stockLimit, wholeSpecOf } from '../../toolkit/hops/controls.js'
import { given, knownLimits, limitOf, NO_LIMIT, secondsOrDuration } from '../../toolkit/hops/limits.js'
import { servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { textAt, textsAt, valueAt } from '../../toolkit/hops/spec-values.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { entryPointFor, type EntryPoint } from '../../toolkit/shared/traefik-entry-points.js'
import {
  controlsOfSteps,
  mayDecide,
  referenceIn,
  settingsNamed,
  type Traefik,
} from '../../toolkit/shared/traefik-middlewares.js'
import { optionsOf } from '../../toolkit/shared/traefik-options.js'
import { pass } from '../../toolkit/shared/traefik-steps.js'
import { concat, distinct } from '../../util/collections.js'
import { decodeAnnotations } from './annotations/decode.js'
import { routeClaimsByHost } from './ingress-route/claims.js'
import type { IngressRoute } from './ingress-route/records.js'
import { setupsTaking } from './ingress-route/serving.js'
import { listensOn } from './installation/setup.js'
import { stepsOn } from './middlewares.js'
import { CONTROLLER_ID, PREFIX } from './names.js'
import { chainOf, type Chain } from './rewrite.js'
import { configOf, type Listening } from './routing/routers.js'

/** A router of either provider. */
export interface Guarded extends Chain {
  /** The references to its TLSOption and its ServersTransport. Empty where it names none. */
  readonly tlsOption: string
  readonly transport: string
  readonly unmodelled: readonly Unmodelled[]
}

interface Entered extends Traefik {
  readonly point: EntryPoint | undefined
}

function unseen(kind: string, reference: string): Unmodelled {
  return { what: `the ${kind} ${reference}, which is not visible`, content: reference, mayDecide: kind === 'TLSOption' }
}

function tlsOptionOfIngress({ ingress }: BoundIngress): string {
  return decodeAnnotations(ingress).settings.get('router.tls.options')?.text ?? ''
}

export function tlsOptionOfRoute(route: IngressRoute): string {
  const named = valueAt(wholeSpecOf(route), 'tls.options')
  return textAt(named, 'name') && referenceIn(named, route.namespace)
}

/** TLS ends before a router is chosen. Where the routers of a host differ in their options, all get the default ones. */
function tlsOptionOn(router: Guarded, host: string, { point, installation, cluster }: Entered): string {
  const inherited = point && optionsOf(installation).text(`entrypoints.${point.name}.http.tls.options`)
  const optionOf = ({ tls, entryPoints }: Listening, own: string): string[] =>
    point && !(listensOn(entryPoints, point) && (tls || point.tls)) ? [] : [(tls ? own : inherited) || 'default']
  const [own = 'default'] = optionOf(router.listening, router.tlsOption)
  if (own === 'default') return own
  const ofIngresses = concat(cluster.lookup(ingressesByHost, host), other =>
    other.controller.id === CONTROLLER_ID &&
    (!installation || installationsServing(other, cluster).includes(installation))
      ? optionOf(configOf(other.ingress), tlsOptionOfIngress(other))
      : [],
  )
  const ofRoutes = concat(cluster.lookup(routeClaimsByHost, host), ({ source, listening }) =>
    'route' in source && setupsTaking(source.route, cluster).some(setup => setup.installation === installation)
      ? optionOf(listening, tlsOptionOfRoute(source.route))
      : [],
  )
  return distinct([own, ...ofIngresses, ...ofRoutes]).length > 1 ? 'default' : own
}

function tlsControls(reference: string, field: string, traefik: Traefik): [Protection[], Unmodelled[]] {
  const [option, namesake] = settingsNamed('TLSOption', reference, traefik)
  if (!option || namesake) return [[], reference === 'default' ? [] : [unseen('TLSOption', reference)]]
  const { key, namespace, content } = option
  const isRequired = textAt(content, 'spec.clientAuth.clientAuthType') === 'RequireAndVerifyClientCert'
  const against = textsAt(content, 'spec.clientAuth.secretNames')
    .map(name => `Secret ${namespace}/${name}`)
    .sort()
    .join(', ')
  return [
    isRequired ? [{ type: 'client-certificate', against, because: `TLSOption ${key} has clientAuth`, field }] : [],
    otherFields(content.spec, 'a TLSOption', { modelled: isRequired ? /^clientAuth$/ : /^$/, tuning: /^/ }),
  ]
}

function timeout(text: string | undefined, name: string, stock: number, field: string): Limit | undefined {
  return text === undefined ? undefined : limitOf(given(name, text, field), secondsOrDuration, stock)
}

const OPEN_OPTIONS =
  /^(forwardedheaders|transport\.respondingtimeouts\.readtimeout|http\.(encode|sanitizepath|maxheaderbytes))/

function otherOptions({ point, installation }: Entered): Unmodelled[] {
  const options = optionsOf(installation)
  if (installation && !options.names())
    return [
      { what: 'the settings of Traefik, which cannot be seen', content: contentOf(installation.commandLine.args) },
    ]
  const section = `entrypoints.${point?.name ?? ''}.`
  return concat(options.names() ?? [], name => {
    const own = name.startsWith(section) ? name.slice(section.length) : ''
    const isOpen = OPEN_OPTIONS.test(own) || /^serverstransport\.(?!forwardingtimeouts\.(dial|response))/.test(name)
    return isOpen
      ? [{ what: `the option ${own || name} of Traefik`, content: contentOf([own || name, options.list(name)]) }]
      : []
  })
}

function transportControls(
  { transport: reference, field }: Guarded,
  entered: Entered,
): [Controls['limits'], Unmodelled[]] {
  const { installation, point } = entered
  const optionAt = (name: string): string | undefined =>
    installation ? optionsOf(installation).text(name.toLowerCase()) : ''
  const isStock = reference === '' || reference === 'default@internal'
  const [transport] = isStock ? [] : settingsNamed('ServersTransport', reference, entered)
  const forwarding = (name: string, stock: number): Limit | undefined => {
    const path = `forwardingTimeouts.${name}`
    const text = isStock ? optionAt(`serversTransport.${path}`) : transport && textAt(transport.content.spec, path)
    return timeout(text, path, stock, field)
  }
  const whole = 'transport.respondingTimeouts.writeTimeout'
  const limits = knownLimits({
    'body-size': stockLimit(Infinity, 'no Middleware limits the body'),
    'connect-timeout': forwarding('dialTimeout', 30),
    'read-timeout': forwarding('responseHeaderTimeout', Infinity),
    'send-timeout': NO_LIMIT,
    'request-timeout': timeout(optionAt(`entryPoints.${point?.name ?? ''}.${whole}`), whole, Infinity, field),
  })
  const rest = otherFields(transport?.content.spec, 'a ServersTransport', {
    modelled: /^forwardingTimeouts$/,
    tuning: /^/,
  })
  return [limits, isStock || transport ? rest : [unseen('ServersTransport', reference)]]
}

export function controlsOf(router: Guarded, request: HttpRequest, cluster: ClusterView): Controls | undefined {
  const { references, setups, field } = router
  const [setup] = setups
  if (!setup) return undefined
  const point = entryPointFor(request, setup.entryPoints)
  const entered = { point, installation: setup.installation, cluster }
  const [result, steps] = pass(stepsOn(point, references, setup, cluster), request.path, request)
  const own = controlsOfSteps(steps, field, result !== undefined && !steps.some(mayDecide))
  const [ofTls, restOfTls] =
    request.scheme === 'https' ? tlsControls(tlsOptionOn(router, request.host, entered), field, entered) : [[], []]
  const [limits, restOfTransport] = transportControls(router, entered)
  return {
    protections: [...ofTls, ...own.protections],
    limits: { ...limits, ...own.limits },
    singledOut: own.singledOut,
    unmodelled: [...own.unmodelled, ...restOfTls, ...restOfTransport, ...otherOptions(entered), ...router.unmodelled],
  }
}

export function controls(
  bound: BoundIngress,
  route: Route,
  { request }: Arrival,
  cluster: ClusterView,
): Controls | undefined {
  const settings = concat(servicesOfRoute(bound, route, cluster), service => decodeAnnotations(service).settings)
  const router = {
    ...chainOf(bound, route, cluster),
    tlsOption: tlsOptionOfIngress(bound),
    transport: settings.find(([name]) => name === 'service.serverstransport')?.[1].text ?? '',
    unmodelled: settings
      .filter(([name]) => /^service\.(sticky|passhostheader|n\w+lb)/.test(name))
      .map(([name, { text }]) => ({ what: `the annotation ${PREFIX}${name}`, content: contentOf([name, text]) })),
  }
  return controlsOf(router, request, cluster)
}
