import type { InstallationReader } from '../../model/controller.js'
import type { Installation } from '../../model/installation.js'
import type { CommandLine, Container } from '../../model/records.js'
import type { Resource } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { imageIs } from '../../toolkit/installation/command-line.js'
import { describeInstallation, installationsOf } from '../../toolkit/installation/installations.js'
import { parseSelector } from '../../toolkit/installation/selector.js'
import { unmetRequirements, type LabelSelector } from '../../toolkit/label-selector.js'
import { allHold } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { ingressControllers, type RouterSettings } from './kinds/ingress-controller.js'

export const CONTROLLER_ID = 'openshift'
export const CONTROLLER = 'openshift.io/ingress-to-route'
export const STOCK_CLASS = 'openshift-default'

/** A router, by its IngressController or its workload. Each takes the Routes that its selectors match. */
export interface Router extends RouterSettings {
  /** The object that shows its settings. */
  readonly title: string
  /** The IngressClass that the operator makes for it. */
  readonly className: string
  readonly installation: Installation | undefined
}

const READ =
  /^(ROUTE_LABELS|NAMESPACE_LABELS|ROUTER_(SERVICE_NAME|DOMAIN|DISABLE_NAMESPACE_\w+|ALLOW_WILDCARD_ROUTES))$/
// These leave Routes out, or change their hosts.
const NOT_FOLLOWED = /^(ROUTE_FIELDS|PROJECT_LABELS|ROUTER_(OVERRIDE_\w+|(ALLOWED|DENIED)_DOMAINS))$/

/** A release's images all have one name, so the operator's variable tells. HAProxy itself may run in a sidecar. */
function runsIn(container: Container): boolean {
  const { args = [], env } = container.commandLine ?? {}
  if (args[0]?.endsWith('/start-haproxy')) return false
  return imageIs(container, 'origin-haproxy-router', 'ose-haproxy-router') || (env?.has('ROUTER_SERVICE_NAME') ?? false)
}

const settingsOf = perRecord(({ args, env, hasEnvFrom }: CommandLine): RouterSettings => {
  const isPlain =
    !hasEnvFrom &&
    !args.some(argument => /^--(?!v\b)/.test(argument)) &&
    ![...env].some(([name, value]) => NOT_FOLLOWED.test(name) && value !== '')
  const read = <Value>(name: string, parse: (text: string) => Value): Value | undefined => {
    const text = env.has(name) ? env.get(name) : ''
    return isPlain && text !== undefined ? parse(text) : undefined
  }
  const isTrue = (text: string): boolean => /^(1|t|true)$/i.test(text)
  return {
    isStrict: read('ROUTER_DISABLE_NAMESPACE_OWNERSHIP_CHECK', text => !isTrue(text)),
    allowsWildcards: read('ROUTER_ALLOW_WILDCARD_ROUTES', isTrue),
    routeSelector: read('ROUTE_LABELS', parseSelector),
    namespaceSelector: read('NAMESPACE_LABELS', parseSelector),
    domain: read('ROUTER_DOMAIN', text => text || undefined),
  }
})

function nameOf({ workload, commandLine }: Installation): string {
  return commandLine.env.get('ROUTER_SERVICE_NAME') ?? workload.name.replace(/^router-/, '')
}

/** An IngressController outranks its workload, which the operator brings into line with it. */
export function routersOf(cluster: ClusterView): Router[] {
  const running = installationsOf({ id: CONTROLLER_ID }, cluster)
  const managed = cluster.lookup(ingressControllers, '').map(({ name, settings }): Router => {
    const installation = running.find(found => found.workload.key === `openshift-ingress/router-${name}`)
    const domain = settings.domain ?? (installation && settingsOf(installation.commandLine).domain)
    return { ...settings, domain, title: `IngressController ${name}`, className: `openshift-${name}`, installation }
  })
  const others = running
    .filter(found => !managed.some(({ installation }) => installation === found))
    .map(found => ({
      ...settingsOf(found.commandLine),
      title: describeInstallation(found),
      className: `openshift-${nameOf(found)}`,
      installation: found,
    }))
  return [...managed, ...others]
}

function selects(selector: LabelSelector | undefined, object: Resource | undefined): boolean | undefined {
  if (!selector) return undefined
  if (object) return unmetRequirements(selector, object.labels).length === 0
  return Object.keys(selector.matchLabels ?? {}).length === 0 && !selector.matchExpressions?.length ? true : undefined
}

/** The Routes of an Ingress get its labels. Undefined where that cannot be told. */
export function takes(router: Router, object: Resource, cluster: ClusterView): boolean | undefined {
  const namespace = cluster.namespace(object.namespace)
  return allHold([selects(router.routeSelector, object), selects(router.namespaceSelector, namespace)])
}

/** The visible routers that take an object, or may. */
export function routersFor(object: Resource, cluster: ClusterView): Router[] {
  return routersOf(cluster).filter(router => takes(router, object, cluster) !== false)
}

/** OpenShift turns every Ingress without a class into Routes. */
export function takesClassless(cluster: ClusterView): boolean {
  return (
    [...cluster.ingressClasses()].some(({ controller }) => controller === CONTROLLER) || routersOf(cluster).length > 0
  )
}

export const installation: InstallationReader = {
  runsIn,
  // Its other variables may hold a password or the default certificate's key.
  keep: commandLine => ({
    ...commandLine,
    args: commandLine.args.map(argument => argument.replace(/=.*/s, '')).filter(argument => argument.startsWith('--')),
    env: new Map([...commandLine.env].filter(([name]) => READ.test(name) || NOT_FOLLOWED.test(name))),
  }),
  // A class does not choose the router.
  servesClass: () => true,
  excludes: (found, ingress, cluster) =>
    routersFor(ingress, cluster).some(router => router.installation === found)
      ? undefined
      : {
          evidence: `The route or namespace selector of ${describeInstallation(found)} leaves this Ingress out.`,
          fix: 'Give the Ingress, or its namespace, the labels that a router selects.',
        },
  addressSource: () => ({ type: 'unknown' }),
}
