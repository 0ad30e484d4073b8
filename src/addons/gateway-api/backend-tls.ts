import { z } from 'zod'
import { customKind } from '../../kinds/define.js'
import { list, shapeParser, text, withoutAnnotations } from '../../kinds/schema.js'
import { Index } from '../../model/indexes.js'
import type { ResourceKind } from '../../model/kind.js'
import type { Service, ServicePort } from '../../model/records.js'
import { keyOf, type Resource } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { mapDefined } from '../../util/collections.js'
import { metadata } from './decode/shared.js'
import { OPTIONAL } from './names.js'
import { GROUP } from './records.js'

export interface BackendTlsPolicy extends Resource {
  readonly kind: 'BackendTLSPolicy'
  /** Services of its namespace. An empty port name covers all ports. */
  readonly targets: readonly { readonly service: string; readonly portName: string }[]
}

declare module '../../model/kind.js' {
  interface Indexables {
    backendTlsPolicy: BackendTlsPolicy
  }
}

const parse = shapeParser(
  z.object({
    metadata,
    spec: z.object({ targetRefs: list(z.object({ group: text, kind: text, name: z.string(), sectionName: text })) }),
  }),
)

export const backendTlsPolicyKind: ResourceKind<BackendTlsPolicy, 'backendTlsPolicy'> = {
  ...customKind(`${GROUP}/v1`, 'BackendTLSPolicy', 'backendtlspolicies'),
  ...OPTIONAL,
  otherVersions: ['v1alpha3'],
  hook: 'backendTlsPolicy',
  decode(raw, namespace) {
    const { metadata, spec } = parse(raw)
    const targets = mapDefined(spec.targetRefs ?? [], ({ group, kind, name, sectionName }) =>
      !group && kind === 'Service' ? { service: name, portName: sectionName ?? '' } : undefined,
    )
    return { kind: 'BackendTLSPolicy', apiGroup: GROUP, ...withoutAnnotations(metadata, namespace), targets }
  },
}

export const tlsPoliciesByPort = new Index<BackendTlsPolicy>('BackendTLSPolicies by Service and port name', {
  backendTlsPolicy: policy =>
    policy.targets.map(({ service, portName }) => [`${keyOf(policy.namespace, service)} ${portName}`, policy]),
})

export function tlsPolicyOf(
  { key }: Pick<Service, 'key'>,
  port: ServicePort | undefined,
  cluster: ClusterView,
): BackendTlsPolicy | undefined {
  return (
    cluster.lookup(tlsPoliciesByPort, `${key} ${port?.name ?? ''}`)[0] ??
    cluster.lookup(tlsPoliciesByPort, `${key} `)[0]
  )
}
