import { z } from 'zod'
import { customKind, itself } from '../../../kinds/define.js'
import { list, metadata, shapeParser, text, texts, withoutAnnotations } from '../../../kinds/schema.js'
import { Index } from '../../../model/indexes.js'
import type { ResourceKind } from '../../../model/kind.js'
import { keyOf, type Resource } from '../../../model/resource.js'
import type { Root } from './records.js'

/** Lets roots of other namespaces use Secrets of its own. */
interface Delegation extends Resource {
  readonly grants: readonly { readonly secret: string; readonly namespaces: readonly string[] }[]
}

declare module '../../../model/kind.js' {
  interface Indexables {
    certificateDelegation: Delegation
  }
}

const parse = shapeParser(
  z.object({
    metadata,
    spec: z.object({ delegations: list(z.object({ secretName: text, targetNamespaces: texts })) }).nullish(),
  }),
)
const names = customKind('projectcontour.io/v1', 'TLSCertificateDelegation', 'tlscertificatedelegations')

export const delegationKind: ResourceKind<Delegation, 'certificateDelegation'> = {
  ...names,
  hook: 'certificateDelegation',
  watch: { need: 'optional' },
  knownInStateBy: 'kind',
  subjectOf: itself,
  decode(raw, namespace) {
    const { metadata, spec } = parse(raw)
    const grants = (spec?.delegations ?? []).map(({ secretName, targetNamespaces }) => ({
      secret: secretName ?? '',
      namespaces: targetNamespaces ?? [],
    }))
    return { kind: names.kind, apiGroup: names.group, ...withoutAnnotations(metadata, namespace), grants }
  },
}

export const delegationsBySecret = new Index<readonly string[]>('namespaces that may use a Secret on Contour', {
  certificateDelegation: ({ namespace, grants }) =>
    grants.map(({ secret, namespaces }) => [keyOf(namespace, secret), namespaces]),
})

export function secretOf({ namespace, spec }: Root): { namespace: string; name: string } | undefined {
  const [first, second] = spec.virtualHost.tls?.secretName.split('/') ?? []
  if (second !== undefined) return { namespace: first || namespace, name: second }
  return first ? { namespace, name: first } : undefined
}
