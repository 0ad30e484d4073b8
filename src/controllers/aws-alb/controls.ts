import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Protection, Unmodelled } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { contentOf, otherAnnotations, stockLimit } from '../../toolkit/hops/controls.js'
import {
  annotationsIn,
  limitFrom,
  protection,
  rangeList,
  unseen,
  type Lookup,
  type Setting,
} from '../../toolkit/hops/settings.js'
import { concat, mapDefined } from '../../util/collections.js'
import { perView } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import { annotation, PREFIX } from './annotations/prefix.js'
import { groupMembers } from './group/size.js'
import { firstMember } from './group/summary.js'
import { describeValue, fieldOfVote, slotOf, votesOf, type Vote } from './group/votes.js'
import { destinationOf, type Destination } from './listener-rules.js'
import { memberOf, sameMember, type Member } from './member.js'
import { paramsOverride } from './params.js'
import { authScope, needsProvider } from './rules/routing/auth.js'

const [ATTRIBUTES, IDLE] = ['load-balancer-attributes', 'idle_timeout.timeout_seconds']
const OPEN_IN_GROUP =
  /^(?:security-group|ip-address-type|ssl-policy|mutual-auth|shield|enable-frontend-nlb|frontend-nlb-security|listener-attributes|load-balancer-attributes)/
const WITHOUT_EFFECT = /_logs\.|^deletion_protection|^idle_timeout/
const OF_TARGETS = { modelled: /^(?!target-group-attributes$)/, tuning: /./ }
const OF_LOGIN = { modelled: /^(?!auth-(?:idp|on-|scope|session)|jwt-validation$)/, tuning: /^auth-s/ }

/** By slot. Where members conflict the ALB stops updating, so any of their votes will do. */
const groupVotes = perView((member: Member, cluster: ClusterView): Vote[] => {
  const others = member.balancer.shared
    ? concat(cluster.distinct(groupMembers, member.balancer.id), found => found.all())
    : []
  const votes = new Map(concat([...others, member], votesOf))
  const first = firstMember(member, undefined, cluster)
  for (const [key, text] of paramsOverride(first.params, ATTRIBUTES)?.pairs ?? []) {
    const slot = slotOf(ATTRIBUTES, undefined, key)
    votes.set(slot, {
      member: first,
      slot,
      name: ATTRIBUTES,
      key,
      port: undefined,
      text,
      variant: text,
      fromParams: true,
      needs: undefined,
    })
  }
  return [...votes.values()]
})

/** Security groups of one's own take the place of the one that the controller fills. */
function sources(ofGroup: Lookup): Protection[] {
  const [ranges, lists] = [ofGroup('inbound-cidrs'), ofGroup('security-group-prefix-lists')]
  if (ofGroup('security-groups') || splitList(ranges?.text ?? '').includes('0.0.0.0/0')) return []
  return lists ? protection('allow-list', lists, lists.text) : rangeList('allow-list', ranges)
}

/** What the matching leaves out: a body, stickiness, targets that are no Services, a rewritten Host header. */
function otherRouting({ ingress }: BoundIngress, { backend, action }: Destination): Unmodelled[] {
  const { targetGroups = [], targetGroupStickinessConfig: stickiness } = action?.forwardConfig ?? {}
  const transforms = annotation(ingress, `transforms.${backend.name}`)
  const outside = targetGroups.filter(({ serviceName }) => serviceName === undefined)
  const parts = [
    [
      'a target group that is no Service',
      action?.targetGroupARN ?? action?.targetGroupName ?? (outside.length > 0 && outside),
      true,
    ],
    ['the body of a fixed response', action?.fixedResponseConfig?.messageBody, false],
    ['the stickiness of target groups', stickiness?.enabled && stickiness, false],
    ['a host-header-rewrite', transforms?.includes('host-header-rewrite') && transforms, false],
  ] as const
  return mapDefined(parts, ([what, part, mayDecide]) =>
    part ? { what, content: contentOf(part), mayDecide } : undefined,
  )
}

export function controls(
  bound: BoundIngress,
  route: Route,
  { request }: Arrival,
  cluster: ClusterView,
): Controls | undefined {
  const { ingress } = bound
  const backend = route.fallback
    ? ingress.spec.defaultBackend
    : ingress.paths.find(({ field }) => field === route.field)?.backend
  if (!backend) return undefined
  const [member, destination] = [memberOf(bound), destinationOf(ingress, backend)]
  const votes = groupVotes(member, cluster).filter(({ port = request.port }) => port === request.port)
  const ofGroup = (name: string, key?: string): Setting | undefined => {
    const vote = votes.find(found => found.name === name && found.key === key)
    if (!vote) return undefined
    const isOwn = sameMember(vote.member, member)
    const because = `${name} is ${describeValue(vote)}${isOwn ? '' : ` on ${vote.member.bound.ingress.key}`}`
    return { text: vote.variant, because, field: isOwn ? fieldOfVote(vote) : 'metadata' }
  }
  const { service } = authScope(member, destination, cluster)
  const own: Lookup = name => annotationsIn(service, PREFIX, ingress)(name) ?? annotationsIn(ingress, PREFIX)(name)
  // An ALB authenticates only on HTTPS listeners.
  const isTls = request.scheme === 'https'
  const login = isTls && needsProvider(own('auth-type')?.text ?? '') ? own('auth-type') : undefined
  const jwt = isTls ? annotationsIn(ingress, PREFIX)('jwt-validation') : undefined
  const [mutual, acl] = [
    ofGroup('mutual-authentication'),
    ['wafv2-acl-name', 'wafv2-acl-arn', 'waf-acl-id'].map(name => ofGroup(name)).find(Boolean),
  ]
  const [mode, trustStore] = mutual?.text.split(',') ?? []
  const idle =
    limitFrom([ofGroup(ATTRIBUTES, IDLE)], text => Number(text) || undefined) ?? stockLimit(60, `${IDLE} is not set`)
  const withService = (found = service): BoundIngress['ingress'] => ({
    ...ingress,
    annotations: new Map([...ingress.annotations, ...(found?.annotations ?? [])]),
  })
  return {
    protections: [
      ...sources(ofGroup),
      ...protection(
        'token-auth',
        jwt ?? (own('auth-on-unauthenticated-request')?.text === 'allow' ? undefined : login),
      ),
      ...protection('client-certificate', mode === 'verify' ? mutual : undefined, `trust store ${trustStore}`),
      ...protection('waf', acl?.text === 'none' ? undefined : acl, acl?.text),
    ],
    limits: {
      'body-size': stockLimit(Infinity, 'an ALB does not limit a body'),
      'read-timeout': idle,
      'send-timeout': idle,
      'request-timeout': stockLimit(Infinity, 'an ALB does not limit the whole request'),
    },
    unmodelled: [
      ...votes
        .filter(({ name, key = '' }) => OPEN_IN_GROUP.test(name) && !WITHOUT_EFFECT.test(key))
        .map(({ name, key, variant }) => ({
          what: `${key ? `${quote(key)} in ` : ''}${name} of the ALB`,
          content: variant,
          mayDecide: name.includes('security-group'),
        })),
      ...((login ?? jwt) ? otherAnnotations(withService(), [PREFIX], OF_LOGIN) : []),
      ...concat(destination.services, ({ name }) =>
        otherAnnotations(withService(cluster.service(ingress.namespace, name)), [PREFIX], OF_TARGETS),
      ),
      ...otherRouting(bound, destination),
      ...(bound.params === 'unseen' ? [unseen('the parameters of its class')] : []),
    ],
  }
}
