import type { BoundIngress } from '../../model/controller.js'
import type { Fault } from '../../model/finding.js'
import type { Diagnosis, Release } from '../../model/installation.js'
import type { ValueParser } from '../../model/value-parser.js'
import type { ClusterView } from '../../model/view.js'
import { keyValueMap, splitList } from '../../toolkit/annotations/values.js'
import { releasesServing } from '../../toolkit/installation/installations.js'
import { isBefore } from '../../toolkit/installation/releases.js'
import { allBefore, gateOn, type AwsGate } from '../../toolkit/shared/aws-controller.js'
import { capacityValue, portMappingValue } from './annotations/grammars.js'
import { AUTO_MODE, controllersOf } from './controllers.js'

/** What differs between the releases from 2.4, the first to read networking.k8s.io/v1, and what gates turn off. */

type Arrival = readonly [names: RegExp, since: string, gate?: AwsGate]

/** The first match counts. */
const ARRIVALS: readonly Arrival[] = [
  [/^mutual-authentication$/, '2.7.0'],
  [/^security-group-prefix-lists$/, '2.8.0'],
  [/^listener-attributes\./, '2.9.0'],
  [/^multi-cluster-target-group$/, '2.10.0'],
  [/^minimum-load-balancer-capacity$/, '2.11.0', 'LBCapacityReservation'],
  [/^ipam-ipv4-pool-id$/, '2.12.0'],
  [/^frontend-nlb-attributes$/, '3.2.0'],
  [/^(?:frontend-nlb-(?:eip-allocations|tags)|wafv2-acl-name)$/, '2.14.0'],
  [/^(?:enable-frontend-nlb$|frontend-nlb-)/, '2.13.0'],
  [/^(?:use-regex-path-match$|transforms\.)/, '2.14.1'],
  [/^jwt-validation$/, '2.15.0'],
  [/^target-control-port\./, '2.16.0'],
  [/^(?:create-acm-cert|acm-pca-arn)$/, '3.3.0', 'EnableCertificateManagement'],
]

/** The key of an annotation that some release ignores. */
export const NEWER_KEY = new RegExp(ARRIVALS.map(([names]) => names.source.replace('^', '/')).join('|'))

function arrivalOf(name: string): Arrival | undefined {
  return ARRIVALS.find(([names]) => names.test(name))
}

/** Why the visible installations surely ignore an annotation, if they do. The evidence is a clause. */
export function whyIgnored(bound: BoundIngress, name: string): Diagnosis | undefined {
  const controllers = controllersOf(bound)
  const [, since, gate] = (controllers.length > 0 ? arrivalOf(name) : undefined) ?? []
  if (since === undefined) return undefined
  // A number below 2 is a mirror's or a chart's own.
  if (allBefore(controllers, since) && allBefore(controllers, '2') === false) {
    return {
      evidence: `the controller reads it from release ${since}, and an older one runs`,
      fix: `Upgrade the controller${gate && !gateOn(controllers, gate) ? ` and have its gate ${gate} on` : ''}`,
    }
  }
  if (!gate || gateOn(controllers, gate) !== false) return undefined
  return { evidence: `the controller's gate ${gate} is off`, fix: `Add ${gate}=true to its --feature-gates` }
}

function releasesOf(bound: BoundIngress, cluster: ClusterView): (Release | undefined)[] {
  return bound.ingressClass?.controller === AUTO_MODE ? [] : releasesServing(bound, cluster)
}

function onCondition(fault: Fault, condition: string): Fault {
  return { ...fault, severity: 'warn', message: `${fault.message} That holds ${condition}.` }
}

/**
 * A fault that lies in an annotation, as far as the installation reads that annotation. Where nothing shows a release,
 * it is taken to be one that does, as the annotation could not do its job otherwise.
 */
export function* ifRead(name: string, fault: Fault, bound: BoundIngress, cluster: ClusterView): Iterable<Fault> {
  const [, since, gate] = arrivalOf(name) ?? []
  if (whyIgnored(bound, name)) return
  const controllers = controllersOf(bound)
  if (since && releasesOf(bound, cluster).some(release => isBefore(release, since) !== false))
    yield onCondition(fault, `from release ${since} of the controller; older ones ignore ${name}`)
  else if (gate && controllers.length > 0 && !gateOn(controllers, gate))
    yield onCondition(fault, `with the controller's gate ${gate} on`)
  else yield fault
}

/** What a newer release refuses, though it works as meant on older ones. */
export interface Tightening {
  readonly since: string
  /** What older ones do, as in "skip an empty item". */
  readonly formerly: string
}

/** Denied only where every release that serves the Ingress is seen to be new enough. */
export function ifTightened(
  tightening: Tightening | undefined,
  fault: Fault,
  bound: BoundIngress,
  cluster: ClusterView,
): Fault {
  if (!tightening) return fault
  const { since, formerly } = tightening
  const older = releasesOf(bound, cluster).map(release => isBefore(release, since))
  if (older.length > 0 && older.every(isOlder => isOlder === false)) return fault
  const softened = onCondition(fault, `from release ${since} of the controller; older ones ${formerly}`)
  return older.length > 0 && older.every(Boolean) ? { ...softened, stopsBalancer: false } : softened
}

export const EMPTY_ITEMS: Tightening = { since: '2.14.1', formerly: 'skip an empty item' }
export const EMPTY_WEB_ACL: Tightening = { since: '2.14.0', formerly: 'skip an empty value' }

const MAPS: readonly ValueParser<unknown>[] = [keyValueMap, capacityValue, portMappingValue]

/** Go drops a JSON field that it does not know. */
const NEWER_FIELDS = [
  ['advertiseTrustStoreCaNames', '2.12.0'],
  ['targetGroupName', '2.14.0'],
  ['regexValues', '2.14.1'],
] as const

/** The change of the controller without which a malformed value would be a good one. */
export function tighteningOf(text: string, parser: ValueParser<unknown>): Tightening | undefined {
  if (MAPS.includes(parser)) return parser.parse(splitList(text).join()).ok ? EMPTY_ITEMS : undefined
  const [field, since] =
    NEWER_FIELDS.find(([name]) => parser.parse(text.replace(new RegExp(`"${name}"`, 'gi'), '"unread"')).ok) ?? []
  return since && { since, formerly: `ignore ${field}` }
}
