import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { BoundIngress } from '../../model/controller.js'
import { isProtection, type Feature } from '../../model/features.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress, ingressClass } from '../../toolkit/examples.js'
import { legsOf } from '../../toolkit/hops/request-path.js'
import { renamedKey } from '../../toolkit/patches.js'
import { annotationField } from '../../util/field.js'
import { asksForNothing } from './foreign.js'

const OLD = 'ingress.kubernetes.io/'
const STILL_READ_BY = ['haproxy-ingress', 'haproxy-tech']

/** A key, what it asked for, and the values with which it asked for anything. */
type Retired = readonly [key: string, feature: Feature, values?: RegExp]

/** Keys of ingress-nginx before 0.9 and of Traefik 1. Only those whose loss a client would notice. */
const RETIRED_KEYS: readonly Retired[] = [
  [`${OLD}rewrite-target`, 'rewrite'],
  [`${OLD}use-regex`, 'regex'],
  [`${OLD}app-root`, 'redirect'],
  [`${OLD}permanent-redirect`, 'redirect'],
  [`${OLD}auth-secret`, 'basic-auth'],
  [`${OLD}auth-url`, 'external-auth'],
  [`${OLD}auth-tls-secret`, 'client-certificate'],
  [`${OLD}whitelist-source-range`, 'allow-list'],
  [`${OLD}secure-backends`, 'backend-protocol', /^true$/i],
  [`${OLD}ssl-passthrough`, 'backend-protocol', /^true$/i],
  [`${OLD}backend-protocol`, 'backend-protocol', /^(?:https|grpcs)$/i],
  [`${OLD}protocol`, 'backend-protocol', /^https$/i],
  [`${OLD}proxy-body-size`, 'body-size'],
  [`${OLD}proxy-read-timeout`, 'read-timeout'],
  [`${OLD}affinity`, 'affinity', /^(?:cookie|true)$/i],
  [`${OLD}enable-cors`, 'cors'],
  [`${OLD}configuration-snippet`, 'snippet'],
  ['traefik.frontend.rule.type', 'rewrite', /strip|replace/i],
  ['traefik.frontend.redirect.regex', 'redirect'],
  ['traefik.frontend.auth.basic', 'basic-auth'],
  ['traefik.frontend.whiteList.sourceRange', 'allow-list'],
  ['traefik.protocol', 'backend-protocol', /^https$/i],
]
const RETIRED = new Map(RETIRED_KEYS.map(row => [row[0], row]))

/** Whether the requests fare as the key asks, without it. */
function changesNothing(bound: BoundIngress, [key, feature]: Retired, cluster: ClusterView): boolean {
  const { annotations, paths } = bound.ingress
  if (feature === 'rewrite')
    return paths.every(({ path }) => (path || '/') === (key.startsWith(OLD) ? annotations.get(key) : '/'))
  if (feature !== 'backend-protocol') return asksForNothing(bound, key, feature)
  return legsOf(routesOfIngress(bound), cluster).some(({ upstream }) => upstream?.tls)
}

/** The same name under the controller's own prefix. */
function successorOf({ controller, flags }: BoundIngress, key: string): string | undefined {
  const name = key.slice(key.indexOf('/') + 1)
  const table = controller.annotations?.find(candidate => candidate.row(name))
  return table && (flags?.annotationPrefix ?? table.prefix) + name
}

export const retiredAnnotation = defineRule({
  id: 'retired-annotation',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'An annotation has the prefix of an early ingress-nginx, or is one of Traefik 1.',
  why: "Old guides still show them, and today's controller ignores them without a word.",
  source: 'kubernetes/ingress-nginx Changelog.md, 0.9.0; traefik/traefik docs/content/migrate/v1-to-v2.md',
  examples: () => ({
    given: [ingressClass('nginx', 'k8s.io/ingress-nginx')],
    bad: [ingress('shop/site', { className: 'nginx', annotations: { [`${OLD}proxy-body-size`]: '50m' } })],
    good: [ingress('shop/site', { className: 'nginx', annotations: { [`nginx.${OLD}proxy-body-size`]: '50m' } })],
  }),
  wakesOn: { ingress: [new RegExp(`^(?:${[...RETIRED.keys()].join('|')})$`)] },
  *ingress(bound, cluster) {
    const { controller, ingress, flags } = bound
    if (!bound.certain || flags?.isPrefixUnseen) return
    for (const [key, text] of ingress.annotations) {
      const retired = RETIRED.get(key)
      if (!retired || !text || flags?.annotationPrefix === OLD) continue
      const [, feature, values] = retired
      const own = controller.features?.[feature]
      const successor = successorOf(bound, key)
      if (!own || values?.test(text) === false || STILL_READ_BY.includes(controller.id)) continue
      // Charts set the old key beside the new one.
      if ([successor, ...own.keys].some(other => other && ingress.annotations.has(other))) continue
      if (changesNothing(bound, retired, cluster)) continue
      const loss = isProtection(feature) ? `, so this Ingress is served WITHOUT its ${feature} protection` : ''
      yield {
        subject: feature,
        field: annotationField(key),
        message: `${key} is a retired key that ${controller.title} ignores${loss}.`,
        fix: `Use ${successor ?? own.how ?? own.keys[0] ?? "the controller's own means"}.`,
        patch: renamedKey(key, successor),
      }
    }
  },
})
