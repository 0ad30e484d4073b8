import { READ_FROM_THE_START, READ_SINCE_3_7 } from '../../controllers/traefik-nginx/annotations.js'
import { dialectsServing } from '../../controllers/traefik-nginx/dialects.js'
import { CONTROLLER_ID as TRAEFIK_NGINX, PREFIX } from '../../controllers/traefik-nginx/names.js'
import type { BoundIngress, Controller } from '../../model/controller.js'
import { FEATURES, isProtection, type Feature } from '../../model/features.js'
import type { ClusterView } from '../../model/view.js'
import { concat, distinct, groupBy, mapDefined } from '../../util/collections.js'
import { globMatches } from '../../util/glob.js'
import { capitalised } from '../../util/text.js'
import type { Behaviour, RouteBehaviour } from './behaviour.js'
import { change, lost, type Reason } from './reason.js'
import type { Target } from './target.js'

/** An annotation of an Ingress or of one of its Services. */
interface Setting {
  /** Under the controller's stock prefix. */
  readonly key: string
  readonly text: string
  readonly label: string
}

const SWITCHED_OFF = /^(?:false|off|none|0|)$/i
const EVERYBODY = /^(?:0\.0\.0\.0\/0|::\/0)(?:\s*,\s*(?:0\.0\.0\.0\/0|::\/0))*$/
// These limit bodies and buffer unless they are told otherwise, so there "off" asks for something.
const LIKE_NGINX = /nginx/
const PASSIVE: readonly Feature[] = ['body-size', 'buffering', 'buffer-size']
// Options of a protection without which it lets nobody more in.
const ADMITS_NOBODY = /error-page|signin|cache|keepalive|set-cookie/
const FOR_INGRESSES = /^[^/]*ingress[^/]*\.[^/]*\//
// Cloud controllers write these themselves.
const STATUS_KEY =
  /^ingress\.kubernetes\.io\/(?:backends|url-map|ssl-cert|static-ip|.*(?:forwarding-rule|target-proxy))$/

function featuresOf(key: string, { features }: Controller): Feature[] {
  const byGlob = FEATURES.filter(name => features?.[name]?.also?.some(glob => globMatches(glob, key)))
  return byGlob.length > 0 ? byGlob : FEATURES.filter(name => features?.[name]?.keys.includes(key))
}

function featureOf(key: string, readers: readonly Controller[]): Feature | undefined {
  const [first, second] = readers.map(reader => featuresOf(key, reader)).find(({ length }) => length > 0) ?? []
  return second ? 'extension' : first
}

function reads(controller: Controller, key: string): boolean {
  return controller.annotationPrefixes.some(prefix => key.startsWith(prefix)) || featuresOf(key, controller).length > 0
}

function settingsOf({ bound, services }: Behaviour, cluster: ClusterView): Setting[] {
  const { controller, ingress } = bound
  const readOnService = (key: string): boolean =>
    !controller.annotations?.some(
      table => key.startsWith(table.prefix) && table.row(key.slice(table.prefix.length))?.on === 'Ingress',
    )
  return concat([ingress, ...services], object =>
    mapDefined(object.annotations, ([written, text]) => {
      const key = controller.exposure?.stockKey?.(written, bound, cluster) ?? written
      if (object === ingress) return { key, text: text.trim(), label: written }
      return readOnService(key) ? { key, text: text.trim(), label: `${written} on a Service` } : undefined
    }),
  )
}

function isReadAfter(key: string, after: BoundIngress, cluster: ClusterView): boolean {
  if (after.controller.id !== TRAEFIK_NGINX) return reads(after.controller, key)
  const name = key.slice(PREFIX.length)
  // It parses those of ModSecurity, but only Traefik Hub acts on them.
  if (!key.startsWith(PREFIX) || /modsecurity|owasp/.test(name)) return false
  const isRecent = dialectsServing([after], cluster).some(({ isEarly }) => !isEarly)
  return READ_FROM_THE_START.has(name) || (isRecent && READ_SINCE_3_7.has(name))
}

function asksForNothing(feature: Feature, settings: readonly Setting[], reader: Controller, target: Target): boolean {
  if (PASSIVE.includes(feature) && LIKE_NGINX.test(target.title.toLowerCase())) return false
  const main = settings.filter(
    ({ key }) => key === reader.features?.[feature]?.keys[0] && /\/(?:enable-cors|canary)$/.test(key),
  )
  const isOff = ({ text }: Setting): boolean =>
    SWITCHED_OFF.test(text) || (feature === 'allow-list' && EVERYBODY.test(text))
  return main.some(isOff) || settings.every(isOff)
}

/** A chart that serves several controllers may have set the target's own annotation already. */
function isPrepared(feature: Feature, after: Behaviour): boolean {
  const { controller, ingress } = after.bound
  if (feature === 'https-redirect' && after.routes.every(({ redirectsToHttps }) => redirectsToHttps)) return true
  if (isProtection(feature) || feature === 'rate-limit' || feature === 'snippet') return false
  const keys = controller.features?.[feature]?.keys ?? []
  return keys.some(key => ingress.annotations.has(key) && featureOf(key, [controller]) === feature)
}

/** Those that are seen are reasons of their own. */
function mayHideProtection({ controls }: RouteBehaviour): boolean {
  return controls?.unmodelled.some(({ mayDecide }) => mayDecide) ?? true
}

/** What the old controller reads and the target does not, and the other way round. `after` is absent for a Gateway. */
export function* annotationReasons(
  before: Behaviour,
  after: Behaviour | undefined,
  target: Target,
  cluster: ClusterView,
): Iterable<Reason> {
  const { controller } = before.bound
  if (controller === after?.bound.controller) return
  const isKnown = controller !== cluster.catalogue.fallback
  const readers = isKnown ? [controller] : cluster.catalogue.controllers
  const isReadNow = ({ key }: Setting): boolean =>
    !STATUS_KEY.test(key) &&
    (readers.some(reader => reads(reader, key)) ||
      (FOR_INGRESSES.test(key) && (!isKnown || (controller.id.startsWith('haproxy') && key.startsWith('ingress.')))))
  const isCarried = ({ key }: Setting): boolean => after !== undefined && isReadAfter(key, after.bound, cluster)
  const labels = (some: readonly Setting[]): string[] => distinct(some.map(({ label }) => label))
  const settings = settingsOf(before, cluster)

  for (const [feature, all] of groupBy(settings.filter(isReadNow), ({ key }) => featureOf(key, readers))) {
    const dropped = all.filter(setting => !isCarried(setting))
    const carried = all.filter(isCarried)
    if (feature === 'snippet' && carried.length > 0) {
      const problem = `${capitalised(target.title)} knows only a few directives of a snippet, and skips the Ingress unless snippets are allowed.`
      yield change(
        'snippet',
        problem,
        labels(carried),
        'Set allowSnippetAnnotations, and use only headers, set, if and return.',
      )
    }
    if (dropped.length === 0) continue
    if (!feature) {
      const problem = 'An annotation of the old controller is no longer read, and its equivalent is not known.'
      yield change('unclassified', problem, labels(dropped), 'Find out what it does, and whether that is still needed.')
      continue
    }
    if (asksForNothing(feature, all, controller, target) || (after && isPrepared(feature, after))) continue
    const reason = lost(feature, labels(dropped), target)
    if (feature === 'extension') yield { ...reason, protection: before.routes.some(mayHideProtection) }
    else if (carried.length === 0 || feature === 'snippet') yield reason
    else
      yield {
        ...change(
          feature,
          `${capitalised(target.title)} reads only some options of ${feature}.`,
          labels(dropped),
          'Check that it works without the others.',
        ),
        protection: reason.protection && !dropped.every(({ key }) => ADMITS_NOBODY.test(key)),
      }
  }

  const wakes = (setting: Setting): boolean => {
    const feature = after && featureOf(setting.key, [after.bound.controller])
    const isTwin = feature && settings.some(other => isReadNow(other) && featureOf(other.key, readers) === feature)
    return isCarried(setting) && !isReadNow(setting) && !isTwin && !SWITCHED_OFF.test(setting.text)
  }
  const woken = labels(settings.filter(wakes))
  if (woken.length > 0)
    yield change(
      'woken',
      'An annotation that is ignored today takes effect.',
      woken,
      'Check that it is meant, or remove it.',
    )
}
