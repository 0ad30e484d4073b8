import { z } from 'zod'
import type { BoundIngress } from '../../model/controller.js'
import type { Reviewed, Service } from '../../model/resources.js'
import { asksForNlbController, AWS_SERVICE_PREFIX } from './aws.js'

/** Whether a load balancer faces the internet. A name may have one of each kind, in a private and a public zone. */
export type Exposure = 'internal' | 'public' | 'unknown'

const ALB_PREFIX = 'alb.ingress.kubernetes.io/'

// Annotations with which the clouds ask for a private load balancer: by being on, or by their value.
const INTERNAL_SWITCH = /[/-](?:internal|internal-load-balancer|use-private-ip)$/
const INTERNAL_CHOICE = /[/-](?:load-balancer-type|address-type|ip-type|network)$/
const INTERNAL_WORD = /\b(?:internal|private|intranet|int|vpn|tailscale)\b/i
const PRIVATE_ADDRESS = /^(?:internal-|10\.\d|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.)/

const withScheme = z.object({ scheme: z.string().min(1) })

function ofScheme(scheme: string): Exposure {
  if (scheme === 'internal') return 'internal'
  return scheme === 'internet-facing' ? 'public' : 'unknown'
}

function looksInternal({ annotations, addresses }: Reviewed, className: string): boolean {
  return (
    INTERNAL_WORD.test(className) ||
    addresses.some(({ ip, hostname }) => PRIVATE_ADDRESS.test(ip ?? hostname ?? '')) ||
    [...annotations].some(([key, value]) =>
      INTERNAL_SWITCH.test(key) ? value !== 'false' : INTERNAL_CHOICE.test(key) && INTERNAL_WORD.test(value),
    )
  )
}

export function ingressExposure({ ingress, params, controller, className }: BoundIngress): Exposure {
  if (params === 'unseen') return 'unknown'
  const byClass = params && withScheme.safeParse(params.spec).data?.scheme
  if (byClass) return ofScheme(byClass)
  if (controller.annotationPrefixes.includes(ALB_PREFIX))
    return ofScheme(ingress.annotations.get(`${ALB_PREFIX}scheme`) ?? 'internal')
  return looksInternal(ingress, className) ? 'internal' : 'public'
}

/** An ALB Ingress without a scheme of its own is internal only until another member of its group sets one. */
export function leavesSchemeOpen({ ingress, params, controller }: BoundIngress): boolean {
  return (
    controller.annotationPrefixes.includes(ALB_PREFIX) &&
    !ingress.annotations.has(`${ALB_PREFIX}scheme`) &&
    !withScheme.safeParse(params === 'unseen' ? undefined : params?.spec).success
  )
}

export function serviceExposure(service: Service): Exposure {
  const scheme = service.annotations.get(`${AWS_SERVICE_PREFIX}scheme`)
  if (scheme !== undefined) return ofScheme(scheme)
  if (looksInternal(service, service.spec.loadBalancerClass ?? '')) return 'internal'
  const saysPublic = service.annotations.get(`${AWS_SERVICE_PREFIX}internal`) === 'false'
  return asksForNlbController(service) && !saysPublic ? 'internal' : 'public'
}
