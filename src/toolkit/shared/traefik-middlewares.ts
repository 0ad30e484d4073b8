import type { Controls, Limit, Protection, Unmodelled } from '../../model/controls.js'
import { Index } from '../../model/indexes.js'
import type { Installation } from '../../model/installation.js'
import type { Settings } from '../../model/records.js'
import type { Resource } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { concat, isMapping } from '../../util/collections.js'
import { contentOf, wholeSpecOf } from '../hops/controls.js'
import { itemsAt, textAt, textsAt, valueAt, without } from '../hops/spec-values.js'
import { isBefore } from '../installation/releases.js'
import { optionsOf } from './traefik-options.js'
import { CHANGES, isRefused, singledOutBy, type Step } from './traefik-steps.js'

/** From the names of Middlewares to the steps that a request passes, and to their controls. For all providers. */

export const GROUP = 'traefik.io'
/** Only Traefik 2 reads it. */
export const OLD_GROUP = 'traefik.containo.us'
export const FROM_OBJECTS = '@kubernetescrd'
const MIDDLEWARE = `Middleware.${GROUP}`

/** The rest of its spec may hold credentials, and only the commands keep it. */
export interface Middleware extends Resource {
  /** What it does to a path. `none` keeps it; `unknown` may change it, or what the backend makes of it. */
  readonly effect: Pick<Step, 'type' | 'config'>
  /** It is a redirect, or a chain that may hold one. */
  readonly mayRedirect: boolean
}

declare module '../../model/kind.js' {
  interface Indexables {
    traefikMiddleware: Middleware
  }
}

/** The name by which every provider knows an object. */
export function referenceTo({ namespace, name }: Pick<Resource, 'namespace' | 'name'>): string {
  return name.includes('@') ? name : `${namespace}-${name}`.replace(/[^a-z\d]+/gi, '-') + FROM_OBJECTS
}

/** For a `{name, namespace}` in the spec of an object of `namespace`. */
export function referenceIn(named: unknown, namespace: string): string {
  return referenceTo({ namespace: textAt(named, 'namespace') || namespace, name: textAt(named, 'name') })
}

export const middlewaresByReference = new Index<Middleware>('Traefik Middlewares by reference', {
  traefikMiddleware: middleware => [[referenceTo(middleware), middleware]],
})

export const settingsByReference = new Index<Settings>('Traefik settings by reference', {
  settings(object) {
    const isDefault = object.kind === 'TLSOption' && object.name === 'default'
    const isOwn = object.apiGroup === GROUP || object.apiGroup === OLD_GROUP
    return isOwn ? [[`${object.kind} ${isDefault ? 'default' : referenceTo(object)}`, object]] : []
  },
})

export interface Traefik {
  readonly installation: Installation | undefined
  readonly cluster: ClusterView
}

/** An object of the new group hides its namesake of the old one. */
export function settingsNamed(kind: string, reference: string, { installation, cluster }: Traefik): Settings[] {
  const found = cluster.lookup(settingsByReference, `${kind} ${reference}`)
  const current = found.filter(({ apiGroup }) => apiGroup === GROUP)
  return current.length > 0 || isBefore(installation?.release, '3.0') === false ? current : found
}

/** Whether the Middlewares keep their whole spec, as they do in the commands. */
export function seesSpecs({ catalogue }: ClusterView): boolean {
  return catalogue.keptSpecs.has(MIDDLEWARE)
}

function seesAll({ installation, cluster }: Traefik): boolean {
  const isTraefik2 = isBefore(installation?.release, '3.0')
  if (!seesSpecs(cluster)) return isTraefik2 === false && cluster.knows(MIDDLEWARE)
  return cluster.knows(isTraefik2 ? `Middleware.${OLD_GROUP}` : MIDDLEWARE)
}

/** From 3.7.1 on, a chain is held to `allowCrossNamespace` too. */
function isBarred(named: unknown, namespace: string, { installation }: Traefik): boolean {
  const name = textAt(named, 'name')
  const isForeign = name.includes('@')
    ? name.endsWith(FROM_OBJECTS)
    : ![namespace, ''].includes(textAt(named, 'namespace'))
  const isAllowed = optionsOf(installation).isOn('providers.kubernetescrd.allowcrossnamespace')
  return isForeign && isAllowed === false && isBefore(installation?.release, '3.7.1') === false
}

// Chains may name each other many times over.
const MOST_STEPS = 200

/** In order, with chains opened. One that Traefik cannot build is `broken`, and one that is not visible `unseen`. */
export function stepsOf(references: readonly string[], traefik: Traefik): Step[] {
  const steps: Step[] = []
  const release = traefik.installation?.release
  const add = (reference: string, above: readonly string[]): unknown => {
    const stop = (type: string): number => steps.push({ type, config: reference, key: reference, namespace: '' })
    const current = traefik.cluster.lookup(middlewaresByReference, reference)
    const [found, namesake] = current.length > 0 ? current : settingsNamed('Middleware', reference, traefik)
    if (!found) return stop(reference.endsWith(FROM_OBJECTS) && seesAll(traefik) ? 'broken' : 'unseen')
    if (namesake || steps.length > MOST_STEPS) return stop('unseen')
    const { key, namespace } = found
    if ('effect' in found && !seesSpecs(traefik.cluster))
      return steps.push({ ...found.effect, key, namespace, release })
    const spec = 'effect' in found ? wholeSpecOf(found) : found.content.spec
    const [[type, config] = [], second] = Object.entries(without(spec)).filter(([, value]) => isMapping(value))
    if (!type || second || above.includes(reference) || isRefused({ type, config })) return stop('broken')
    if (type !== 'chain') return steps.push({ type, config, key, namespace, release })
    for (const named of itemsAt(config, 'middlewares')) {
      if (isBarred(named, namespace, traefik)) stop('broken')
      else add(referenceIn(named, namespace), [...above, reference])
    }
    return undefined
  }
  for (const reference of references) add(reference, [])
  return steps
}

type Reading = readonly [protection: Omit<Protection, 'because' | 'field'> | undefined, ...workedOut: string[]]

const login = ({ config, namespace }: Step): Reading => [
  { type: 'basic-auth', against: `Secret ${namespace}/${textAt(config, 'secret')}` },
  'secret',
  'realm',
]
const allowList = ({ config }: Step): Reading => [
  { type: 'allow-list', ranges: textsAt(config, 'sourceRange').map(range => range.trim()) },
  'sourceRange',
]

const READERS = new Map<string, (step: Step) => Reading>([
  ['basicAuth', login],
  ['digestAuth', step => [login(step)[0], 'realm']],
  ['forwardAuth', ({ config }) => [{ type: 'external-auth', against: textAt(config, 'address') }, 'address']],
  ['ipAllowList', allowList],
  ['ipWhiteList', allowList],
  ['rateLimit', ({ config }) => [Number(textAt(config, 'average')) > 0 ? { type: 'rate-limit' } : undefined]],
  ['buffering', () => [undefined, 'maxRequestBodyBytes', 'memRequestBodyBytes', 'memResponseBodyBytes']],
])

const DECIDING_HEADERS = ['allowedHosts', 'sslRedirect', 'sslTemporaryRedirect', 'sslForceHost']

/** Whether it may refuse, redirect or rewrite in a way that is not worked out. */
export function mayDecide({ type, config }: Step): boolean {
  if (type === 'headers') return DECIDING_HEADERS.some(key => valueAt(config, key))
  const tunes = /^(none|circuitBreaker|compress|contentType|errors|grpcWeb|inFlightReq|passTLSClientCert|retry)$/
  return !tunes.test(type) && !READERS.has(type) && !CHANGES.has(type)
}

/** `field` is where the route names them. With `areChangesToldApart`, the caller works out paths and redirects. */
export function controlsOfSteps(steps: readonly Step[], field: string, areChangesToldApart = false): Controls {
  const protections: Protection[] = []
  let bodySize: Limit | undefined
  const unmodelled = concat(steps, (step): Unmodelled[] => {
    const { type, config, key } = step
    const reason = { because: `Middleware ${key} has ${type}`, field }
    if (type === 'unseen' || type === 'broken')
      return [{ what: `the middleware ${key}, which is not visible or not valid`, content: key, mayDecide: true }]
    if (areChangesToldApart && CHANGES.has(type)) return []
    const [protection, ...workedOut] = READERS.get(type)?.(step) ?? []
    if (protection) protections.push({ ...protection, ...reason })
    const most = type === 'buffering' ? Number(textAt(config, 'maxRequestBodyBytes')) : 0
    if (most > 0 && most < (bodySize?.value ?? Infinity)) bodySize = { value: most, ...reason }
    const rest = without(config, ...workedOut)
    if (READERS.has(type) && Object.keys(rest).length === 0) return []
    const what = `${READERS.has(type) ? 'further settings of ' : ''}a Middleware with ${type}`
    return [{ what, content: contentOf({ [type]: rest }), mayDecide: mayDecide(step) || CHANGES.has(type) }]
  })
  return {
    protections,
    limits: bodySize ? { 'body-size': bodySize } : {},
    unmodelled,
    singledOut: concat(steps, singledOutBy),
  }
}
