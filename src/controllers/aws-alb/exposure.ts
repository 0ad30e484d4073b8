import type { BoundIngress, TlsSupport } from '../../model/controller.js'
import { CLASS_ANNOTATION, type Ingress } from '../../model/records.js'
import type { Exposed, HostPattern, Route, RoutePath } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { isGoTrue, valueOf } from '../../toolkit/annotations/values.js'
import { hostPattern, regexPattern } from '../../toolkit/routing/host-patterns.js'
import { awsControllersOf } from '../../toolkit/shared/aws-controller.js'
import { awsDefaultsIn, awsSettings } from '../../toolkit/shared/aws-defaults.js'
import { CLASS_FIELD } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { conditionsValue } from './annotations/conditions.js'
import { annotation, fieldOf } from './annotations/prefix.js'
import { albAnnotations } from './annotations/table.js'
import { controllersOf } from './controllers.js'
import { groupVote } from './group/summary.js'
import { slotOf } from './group/votes.js'
import { listenerRulesOf, ownPatterns } from './listener-rules.js'
import { CONTROLLER_ID, memberOf } from './member.js'

/** What the policy's guardrails ask about an ALB Ingress. */

const PUBLIC = 'internet-facing'

export function extraHosts(ingress: Ingress): HostPattern[] {
  const annotations = albAnnotations.read(ingress).filter(({ name }) => name.startsWith('conditions.'))
  return annotations.flatMap(({ text, field }) =>
    (valueOf(conditionsValue, text) ?? [])
      .filter(condition => condition.field === 'host-header')
      .flatMap(({ values, regexValues }) => [
        ...values.map(host => hostPattern(host, field)),
        ...regexValues.map(source => regexPattern(source, field)),
      ]),
  )
}

/** A `path-pattern` condition adds to the path of its rule, and `use-regex-path-match` gives it another meaning. */
export function extraRoutes(bound: BoundIngress): Route[] {
  return listenerRulesOf(memberOf(bound)).flatMap(({ path: entry, patterns, pathRegexes, hasRegexPath, services }) => {
    const own = ownPatterns(entry)
    const paths = [
      ...patterns.filter(value => !own.includes(value)).map((value): RoutePath => ({ type: 'by-controller', value })),
      ...pathRegexes.map((value): RoutePath => ({ type: 'regex', value })),
    ]
    const field = hasRegexPath ? entry.field : fieldOf(`conditions.${entry.backend.name}`)
    return paths.map(path => ({
      field,
      host: entry.host,
      hostField: entry.field,
      path,
      fallback: undefined,
      backends: services,
    }))
  })
}

export function groupOf(bound: BoundIngress): { name: string; field: string } | undefined {
  const { groupName, params } = memberOf(bound)
  return groupName === undefined
    ? undefined
    : { name: groupName, field: params.group ? CLASS_FIELD : fieldOf('group.name') }
}

/** One installation with a public default is enough, whatever the others have. */
function isPublicByDefault(bound: BoundIngress, cluster: ClusterView): boolean {
  const { annotations, namespace, spec } = bound.ingress
  const annotated = annotations.get(CLASS_ANNOTATION)
  const isOwn = bound.controller.id === CONTROLLER_ID
  // With an empty --ingress-class it also takes the Ingresses that name no class.
  const taking = isOwn
    ? controllersOf(bound)
    : awsControllersOf(cluster, namespace).filter(
        ({ ingressClass }) => !spec.className && ingressClass === (annotated ?? ''),
      )
  if (taking.some(({ defaultScheme }) => defaultScheme === PUBLIC)) return true
  return (
    (isOwn || taking.length > 0 || annotated === 'alb') &&
    awsDefaultsIn(cluster.policy.controllerDefaults.get(awsSettings.key)).scheme === PUBLIC
  )
}

export function exposed(bound: BoundIngress, cluster: ClusterView): Exposed | undefined {
  const { ingress } = bound
  const member = memberOf(bound)
  const byDefault = !member.autoMode && isPublicByDefault(bound, cluster) ? PUBLIC : undefined
  const own = member.params.scheme || annotation(ingress, 'scheme')
  if (
    isGoTrue(annotation(ingress, 'enable-frontend-nlb')) &&
    (annotation(ingress, 'frontend-nlb-scheme') ?? byDefault) === PUBLIC
  ) {
    return {
      field: fieldOf('enable-frontend-nlb'),
      because: 'Its frontend NLB is internet-facing.',
      instead: 'Set frontend-nlb-scheme: internal',
    }
  }
  if (own === PUBLIC) {
    return member.params.scheme
      ? {
          field: CLASS_FIELD,
          because: `The parameters of class ${quote(bound.className)} make the ALB internet-facing.`,
          instead: 'Use an internal class',
        }
      : { field: fieldOf('scheme'), because: 'scheme is "internet-facing".', instead: 'Set scheme: internal' }
  }
  const group = groupOf(bound)
  // Joining a public group is public even with `scheme: internal`: the clash can be ended from either side.
  if (group && groupVote(member, slotOf('scheme'), cluster, scheme => scheme === PUBLIC)) {
    return {
      field: group.field,
      because: `Another member makes ${member.balancer.label} internet-facing.`,
      instead: 'Join an internal group',
    }
  }
  if (own !== undefined || byDefault !== PUBLIC || groupVote(member, slotOf('scheme'), cluster)) return undefined
  return {
    field: fieldOf('scheme'),
    because: "The controller's default scheme is internet-facing.",
    instead: 'Set scheme: internal',
  }
}

/** The parameters of the class outrank the annotation, and that outranks the controller's flag. */
export function mayBePublic(bound: BoundIngress): boolean {
  const { params, autoMode } = memberOf(bound)
  const isChosen = Boolean(params.scheme || annotation(bound.ingress, 'scheme'))
  return bound.params === 'unseen' || !(isChosen || autoMode || controllersOf(bound).length > 0)
}

/** An ALB takes no certificate from `spec.tls`. */
export function tls(bound: BoundIngress): TlsSupport {
  const { listeners } = memberOf(bound)
  const mayComeFromClass = bound.params === 'unseen' && annotation(bound.ingress, 'listen-ports') === undefined
  if (mayComeFromClass || listeners.some(({ protocol }) => protocol === 'HTTPS')) return 'served'
  return { instead: 'Add an HTTPS port to listen-ports' }
}
