import { z } from 'zod'
import { customKind } from '../../../kinds/define.js'
import { integer, list, metadataFields, portRef, shapeParser, text, toMetadata } from '../../../kinds/schema.js'
import type { ServiceBackend } from '../../../model/records.js'
import type { Reviewed, StringMap } from '../../../model/resource.js'
import { having, INT, many, orElse, STRING, type SpecShape } from '../../../model/shape.js'
import { isMapping, mapDefined } from '../../../util/collections.js'

export const routeNames = customKind('route.openshift.io/v1', 'Route', 'routes')

/** Stands for the port of a Route that names none. */
export const ANY_PORT = '*'

interface WeightedService extends ServiceBackend {
  readonly weight: number
}

export interface Tls {
  readonly termination: string
  /** What plain requests get: `Allow`, `Redirect`, or else an error. */
  readonly insecure: string
  readonly secret?: { readonly name: string; readonly field: string } | undefined
  readonly hasInlineCertificate?: boolean
}

/** It holds no key and no certificate. */
export interface OpenShiftRoute extends Reviewed {
  readonly kind: 'Route'
  readonly spec: {
    /** Empty in a manifest that leaves it to the API server, or to `subdomain`. */
    readonly host: string
    readonly subdomain: string
    readonly isWildcard: boolean
    readonly path: string
    /** Those that get requests, the largest share first. */
    readonly backends: readonly WeightedService[]
    readonly tls: Tls | undefined
  }
  /** The name of the Ingress that it says it was made from. */
  readonly madeFrom: string | undefined
  /** Its status shows that every router has refused it. */
  readonly isRefused: boolean
}

declare module '../../../model/kind.js' {
  interface Subjects {
    openShiftRoute: OpenShiftRoute
  }
}

const DEFAULT_WEIGHT = 100
const target = z.object({ name: text, weight: integer }).nullish()
const owner = z.object({ kind: text, name: text, controller: z.boolean().nullish() })
const admission = z.object({ routerCanonicalHostname: text, conditions: list(z.object({ type: text, status: text })) })

const parse = shapeParser(
  z.object({
    metadata: z.object({ ...metadataFields, ownerReferences: list(owner) }),
    spec: z
      .object({
        host: text,
        subdomain: text,
        wildcardPolicy: text,
        path: text,
        to: target,
        alternateBackends: z.array(target).nullish(),
        port: z.object({ targetPort: portRef.nullish() }).nullish(),
        tls: z
          .object({
            termination: text,
            insecureEdgeTerminationPolicy: text,
            certificate: z.unknown().optional(),
            externalCertificate: z.object({ name: text }).nullish(),
          })
          .nullish(),
      })
      .nullish(),
    status: z.object({ ingress: list(admission).catch(undefined) }).nullish(),
  }),
)
type Spec = NonNullable<ReturnType<typeof parse>['spec']>

function backendsOf({ to, alternateBackends, port: given }: Spec): WeightedService[] {
  const wanted = given?.targetPort || ANY_PORT
  // The router compares text, so a number in quotes works too.
  const port = /^\d{1,5}$/.test(String(wanted)) ? Number(wanted) : wanted
  const weighted = [to, ...(alternateBackends ?? [])].map((entry, index) => ({
    name: entry?.name,
    weight: entry?.weight ?? DEFAULT_WEIGHT,
    field: index === 0 ? 'spec.to' : `spec.alternateBackends[${index - 1}]`,
  }))
  return mapDefined(
    weighted.sort((a, b) => b.weight - a.weight),
    ({ name, weight, field }) => (name && weight > 0 ? { type: 'service', name, port, weight, field } : undefined),
  )
}

function tlsOf({ tls }: Spec): Tls | undefined {
  if (!tls) return undefined
  const name = tls.externalCertificate?.name
  return {
    termination: tls.termination ?? '',
    insecure: tls.insecureEdgeTerminationPolicy ?? '',
    secret: name ? { name, field: 'spec.tls.externalCertificate.name' } : undefined,
    hasInlineCertificate: Boolean(tls.certificate),
  }
}

/** Deploy tools such as kapp and Fleet keep the whole manifest in an annotation, some of them compressed. */
function withoutCopies(annotations: StringMap): StringMap {
  const kept = [...annotations].filter(
    ([key, value]) => !/\/(last-applied|applied|original)$/.test(key) && !value.includes('-----BEGIN'),
  )
  return kept.length === annotations.size ? annotations : new Map(kept)
}

export function decodeRoute(raw: unknown, namespace: string): OpenShiftRoute {
  const { metadata, spec: given, status } = parse(raw)
  const spec = given ?? {}
  const meta = toMetadata(metadata, namespace)
  const routers = status?.ingress ?? []
  const admitted = (wanted: string): typeof routers =>
    routers.filter(({ conditions }) => conditions?.some(({ type, status }) => type === 'Admitted' && status === wanted))
  return {
    kind: 'Route',
    apiGroup: routeNames.group,
    ...meta,
    annotations: withoutCopies(meta.annotations),
    spec: {
      host: spec.host ?? '',
      subdomain: spec.subdomain ?? '',
      isWildcard: spec.wildcardPolicy === 'Subdomain',
      path: spec.path ?? '',
      backends: backendsOf(spec),
      tls: tlsOf(spec),
    },
    madeFrom:
      metadata.ownerReferences?.find(({ kind, controller }) => kind === 'Ingress' && controller)?.name ?? undefined,
    isRefused: routers.length > 0 && admitted('False').length === routers.length,
    addresses: mapDefined(admitted('True'), ({ routerCanonicalHostname: hostname }) =>
      hostname ? { ip: undefined, hostname } : undefined,
    ),
  }
}

const PUBLIC_TLS_FIELDS = ['termination', 'insecureEdgeTerminationPolicy', 'externalCertificate']

/** Of every other field of `tls`, a misspelt one too, only its presence is left. */
export function withoutSecrets(spec: Readonly<Record<string, unknown>>): Readonly<Record<string, unknown>> {
  if (!isMapping(spec.tls)) return spec
  const fields = Object.entries(spec.tls).map(
    ([name, value]) => [name, PUBLIC_TLS_FIELDS.includes(name) || !value ? value : 'withheld'] as const,
  )
  return { ...spec, tls: Object.fromEntries(fields) }
}

const targetShape = having({ kind: orElse(STRING, 'Service'), name: STRING, weight: orElse(INT, DEFAULT_WEIGHT) })

export const specShape: SpecShape<OpenShiftRoute> = {
  shape: {
    ...having({ to: targetShape, alternateBackends: many(targetShape), wildcardPolicy: orElse(STRING, 'None') }),
    isOpen: true,
  },
  derived: ({ spec }) => ({ host: spec.host || undefined }),
}
