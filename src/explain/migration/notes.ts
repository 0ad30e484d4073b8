import { PRODUCTS, type Product } from '../../addons/gateway-api/controls/products.js'
import { CONTROLLER_ID as TRAEFIK_NGINX, ORIGINAL_ID } from '../../controllers/traefik-nginx/names.js'
import type { LimitType } from '../../model/controls.js'
import { concat, distinct, mapDefined } from '../../util/collections.js'
import { capitalised, listOf, quote } from '../../util/text.js'
import type { Behaviour, Pair } from './behaviour.js'
import type { Target } from './target.js'

/** What holds for all the Ingresses that move, and so counts against none. */

const LIMITS: readonly LimitType[] = ['body-size', 'connect-timeout', 'read-timeout', 'send-timeout', 'request-timeout']

// For when their ConfigMap cannot be seen.
const NGINXES = [ORIGINAL_ID, 'f5-nginx']
const NGINX_STOCK: Partial<Record<LimitType, number>> = { 'body-size': 2 ** 20, 'read-timeout': 60 }

function amount(type: LimitType, value: number | undefined): string {
  if (value === undefined) return "the new controller's default"
  if (value === Infinity) return 'none'
  return type === 'body-size' ? `${Number((value / 2 ** 20).toFixed(2))} MiB` : `${value} s`
}

function limitOf({ bound, routes }: Behaviour, index: number, type: LimitType): number | undefined {
  const limit = routes[index]?.controls?.limits[type]
  // What an annotation sets is a reason of its Ingress.
  if (limit) return limit.field.includes('annotations') ? undefined : limit.value
  return NGINXES.includes(bound.controller.id) ? NGINX_STOCK[type] : undefined
}

function limitNotes(pairs: readonly Pair[], target: Target): string[] {
  const names = target.kind === 'GatewayClass' ? target.implementation.controllerNames : []
  const stock = Object.values<Product>(PRODUCTS).find(({ controllerName }) =>
    names.some(name => controllerName.test(name)),
  )?.stock
  const changes = mapDefined(LIMITS, type => {
    const steps = concat(pairs, ({ before, after }) =>
      mapDefined(before.routes.keys(), index => {
        const [old, next] = [limitOf(before, index, type), after ? limitOf(after, index, type) : stock?.[type]]
        const isCompared =
          old !== undefined && old !== next && (next !== undefined || type === 'body-size' || type === 'read-timeout')
        return isCompared ? `from ${amount(type, old)} to ${amount(type, next)}` : undefined
      }),
    )
    return steps.length > 0 ? `${type.replace('-', ' ')} ${listOf(distinct(steps), 'or')}` : undefined
  })
  return changes.length > 0 ? [`Default limits change: ${changes.join('; ')}.`] : []
}

export function notesOn(pairs: readonly Pair[], target: Target): string[] {
  const { name, title, isInstalled, isKnown } = target
  const classes = distinct(pairs.map(({ before }) => before.bound.className))
  const leaving = distinct(
    pairs
      .filter(({ before, after }) => before.bound.controller !== after?.bound.controller)
      .map(({ before }) => before.bound.controller),
  )
  const widens = pairs.some(({ before, after }) =>
    before.routes.some(({ reach }, index) => reach === 'segments' && after?.routes[index]?.reach === 'characters'),
  )
  const isTraefik = target.kind === 'IngressClass' && target.controller.id === 'traefik'
  return [
    !isInstalled && `The class ${quote(name)} is not installed. It is taken to be ${title} with stock settings.`,
    !isKnown && `The controller of ${quote(name)} is not known, so neither are its equivalents.`,
    target.kind === 'GatewayClass' && target.gateways.length === 0 && 'The class has no Gateway yet.',
    classes.length > 1 &&
      `The classes ${listOf(classes.map(one => (one ? quote(one) : '(none)')))} become one. --from-class moves only some.`,
    ...limitNotes(pairs, target),
    widens && `${capitalised(title)} matches a prefix by characters: /api also takes /apiv2.`,
    leaving.length > 0 &&
      'Settings of the whole installation, such as default headers, TLS versions and trusted proxies, are not compared.',
    isTraefik &&
      leaving.some(({ id }) => id === ORIGINAL_ID) &&
      `Traefik's NGINX provider reads many annotations of ingress-nginx: try --as-class ${TRAEFIK_NGINX}.`,
  ].filter(note => note !== false)
}
