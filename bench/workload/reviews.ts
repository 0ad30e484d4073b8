import { kindOfManifest } from '../../test/support/store.js'
import { ingressOf, otherRouteOf, serviceOf, type App } from './apps.js'
import { dice } from './random.js'

/** AdmissionReviews as the API server sends them, each with the verdict that it must get. */

export interface Sample {
  readonly kind: string
  readonly uid: string
  readonly body: string
  /** The end of the id of the rule that must deny it, or else warn of it. With neither, it must be admitted in silence. */
  readonly denied?: string
  readonly warned?: string
}

const CREATED = '2026-01-05T09:00:00Z'

/** The API server's record of who wrote which field. It is about a third of a real review. */
function ownedFields(value) {
  if (typeof value !== 'object' || Array.isArray(value)) return {}
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [`f:${key}`, ownedFields(inner)]))
}

function asSent({ apiVersion, kind, metadata, spec }, uid: string, isStored: boolean) {
  const { labels, annotations } = metadata
  const fieldsV1 = ownedFields({ metadata: { annotations, labels }, spec })
  const managedFields = [
    { manager: 'helm', operation: 'Update', apiVersion, time: CREATED, fieldsType: 'FieldsV1', fieldsV1 },
  ]
  const stored = isStored && { resourceVersion: '48151623' }
  return {
    kind,
    apiVersion,
    metadata: { ...metadata, uid, ...stored, generation: 1, creationTimestamp: CREATED, managedFields },
    spec,
    status: { loadBalancer: isStored && kind === 'Ingress' ? { ingress: [{ hostname: 'lb.example.com' }] } : {} },
  }
}

export function reviewOf(uid: string, object, old?): string {
  const { group, version, plural } = kindOfManifest(object)
  const kind = { group, version, kind: object.kind }
  const resource = { group, version, resource: plural }
  const request = {
    uid,
    kind,
    resource,
    requestKind: kind,
    requestResource: resource,
    name: object.metadata.name,
    namespace: object.metadata.namespace,
    operation: old ? 'UPDATE' : 'CREATE',
    userInfo: {
      username: 'system:serviceaccount:ci:deployer',
      groups: ['system:serviceaccounts', 'system:authenticated'],
    },
    object: asSent(object, uid, Boolean(old)),
    oldObject: old ? asSent(old, uid, true) : null,
    dryRun: false,
    options: { kind: old ? 'UpdateOptions' : 'CreateOptions', apiVersion: 'meta.k8s.io/v1', fieldManager: 'helm' },
  }
  return JSON.stringify({ kind: 'AdmissionReview', apiVersion: 'admission.k8s.io/v1', request })
}

/** Another Ingress in front of the app's Service, on a host of its own. */
export function sibling(app: App, name: string): App {
  return { ...app, name, host: `${name}.${app.namespace}.example.com` }
}

const anyApp = () => true

/** The changes that every kind of route gets. */
const changesOf = (routeOf, fits) => ({
  create: { fits, objects: (app, name) => [routeOf(sibling(app, name))] },
  newVersion: { fits, objects: app => [routeOf({ ...app, version: '1.5.0' }), routeOf(app)] },
  newPath: { fits, objects: (app, name) => [routeOf({ ...app, paths: [...app.paths, `/${name}`] }), routeOf(app)] },
  serviceToCome: {
    warned: 'backend-service-missing',
    fits,
    objects: (app, name) => [routeOf({ ...sibling(app, name), backend: name })],
  },
})

const others = changesOf(otherRouteOf, app => app.routeKind)

export const CHANGES = {
  ...changesOf(ingressOf, anyApp),
  createBeside: { fits: anyApp, objects: (app, name) => [ingressOf({ ...app, name, paths: [`/${name}`] })] },
  duplicate: {
    denied: 'duplicate-route',
    // A duplicate on a controller that is not modelled only warns.
    fits: app => app.class.name !== 'haproxy' && (app.class.name !== 'alb' || app.variant > 0),
    objects: (app, name) => [ingressOf({ ...app, name, paths: app.paths.slice(0, 1), backend: app.neighbour })],
  },
  badValue: {
    denied: '-value',
    fits: app => app.class.broken,
    objects: app => [ingressOf({ ...app, annotations: app.class.broken }), ingressOf(app)],
  },
  createService: { fits: anyApp, objects: (app, name) => [serviceOf({ ...app, backend: name })] },
  newServiceVersion: { fits: anyApp, objects: app => [serviceOf({ ...app, version: '1.5.0' }), serviceOf(app)] },
  createOther: others.create,
  newVersionOfOther: others.newVersion,
  newPathOfOther: others.newPath,
  serviceToComeOfOther: others.serviceToCome,
  duplicateOther: {
    denied: 'duplicate-route',
    fits: app => app.routeKind,
    objects: (app, name) => [otherRouteOf({ ...app, name, backend: app.neighbour })],
  },
}

export type Mix = Partial<Record<keyof typeof CHANGES, number>>

const SERVICES: Mix = { createService: 0.08, newServiceVersion: 0.12 }

/** For rivals that know no other kind of route. */
export const INGRESSES_AND_SERVICES: Mix = {
  create: 0.25,
  newVersion: 0.25,
  newPath: 0.15,
  duplicate: 0.08,
  badValue: 0.02,
  serviceToCome: 0.05,
  ...SERVICES,
}

/** The same operations, with a fifth of the routes in other kinds. */
export const EVERYDAY: Mix = {
  create: 0.2,
  createOther: 0.05,
  newVersion: 0.2,
  newVersionOfOther: 0.05,
  newPath: 0.12,
  newPathOfOther: 0.03,
  duplicate: 0.06,
  duplicateOther: 0.02,
  badValue: 0.02,
  serviceToCome: 0.04,
  serviceToComeOfOther: 0.01,
  ...SERVICES,
}

export const CREATES_AND_UPDATES: Mix = { create: 0.5, newVersion: 0.5 }

/** What needs no call to the API server, even in a cluster. */
export const UPDATES_ONLY: Mix = { newVersion: 0.7, newServiceVersion: 0.3 }

export function samples(seed: number, count: number, among: readonly App[], mix: Mix): Sample[] {
  const choices = Object.entries(mix).map(([kind, share]) => ({
    kind,
    share,
    fitting: among.filter(CHANGES[kind].fits),
  }))
  const firstOfTeam = new Map(among.toReversed().map(({ namespace, backend }) => [namespace, backend]))
  return Array.from({ length: count }, (_, number) => {
    const { pick, below, uuid } = dice(seed, `review ${number}`)
    const { kind, fitting } = pick(choices)
    const { objects, denied, warned } = CHANGES[kind]
    const app = fitting[below(fitting.length)]
    const [object, old] = objects({ ...app, neighbour: firstOfTeam.get(app.namespace) }, `new-${number}`)
    return { kind, uid: uuid(), body: reviewOf(uuid(), object, old), denied, warned }
  })
}
