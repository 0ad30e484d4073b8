import { controllers } from '../controllers/index.js'
import { ruleSets } from '../engine/catalogue.js'
import { resourceTypes, type ResourceType } from '../model/decode/index.js'
import type { Kind } from '../model/resources.js'

/** Some objects of one kind. */
export interface Collection {
  readonly type: Pick<ResourceType, 'group' | 'version' | 'plural'>
  readonly namespace?: string
  readonly labelSelector?: string
  readonly fieldSelector?: string
  readonly metadataOnly?: boolean
}

/** One list and watch. */
export interface Feed extends Collection {
  readonly type: ResourceType
  /** Without it no verdict is right, so the webhook is not ready. Any other feed is merely unknown while refused. */
  readonly required?: boolean
}

function feedsOf(kind: Kind, options: Omit<Feed, 'type'> = {}): Feed[] {
  return resourceTypes.filter(type => type.kind === kind).map(type => ({ type, ...options }))
}

export const clusterFeeds: readonly Feed[] = [
  ...feedsOf('IngressClass'),
  ...feedsOf('IngressClassParams'),
  ...feedsOf('Ingress', { required: true }),
  ...feedsOf('Service'),
  ...feedsOf('Deployment'),
  ...feedsOf('StatefulSet'),
  ...feedsOf('DaemonSet'),
  ...feedsOf('Node'),
  ...feedsOf('Namespace', { metadataOnly: true }),
  // EKS labels every Pod that it runs on Fargate. No other Pod matters, and there are too many to hold.
  ...feedsOf('Pod', { labelSelector: 'eks.amazonaws.com/fargate-profile', metadataOnly: true }),
  ...ruleSets.flatMap(({ configMapSelector: labelSelector }) =>
    labelSelector ? feedsOf('ConfigMap', { labelSelector }) : [],
  ),
]

function eventFeeds(...fieldSelectors: readonly string[]): Feed[] {
  return fieldSelectors.flatMap(fieldSelector =>
    feedsOf('Event', { fieldSelector }).filter(({ type }) => type.group === ''),
  )
}

/** What `explain` reads as well. */
export const explainFeeds: readonly Feed[] = [
  ...eventFeeds('involvedObject.kind=Ingress', 'involvedObject.kind=Service'),
  ...eventFeeds(
    ...controllers.flatMap(({ providerEvents = [] }) =>
      providerEvents.map(reason => `involvedObject.kind=Pod,reason=${reason}`),
    ),
  ),
  ...feedsOf('ConfigMap', { fieldSelector: 'metadata.name=argocd-cm' }),
]

/** The feed of one ConfigMap, given as `namespace/name`. Nothing, for a text that cannot name one. */
export function configMapFeed(key: string): Feed | undefined {
  const [, namespace, name] = /^([a-z0-9-]+)\/([a-z0-9.-]+)$/.exec(key) ?? []
  return name ? feedsOf('ConfigMap', { namespace, fieldSelector: `metadata.name=${name}` })[0] : undefined
}

export function pathOf({ type: { group, version, plural }, namespace }: Collection): string {
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : ''
  return `${group ? `/apis/${group}` : '/api'}/${version}${scope}/${plural}`
}

/** `ingresses.networking.k8s.io`, as kubectl and RBAC errors spell it. */
export function nameOf({ type: { group, plural } }: Collection): string {
  return group ? `${plural}.${group}` : plural
}

/** Whether the absence of an object from this feed shows that the cluster lacks it. */
export function isWholeKind({ namespace, labelSelector, fieldSelector }: Feed): boolean {
  return !namespace && !labelSelector && !fieldSelector
}
