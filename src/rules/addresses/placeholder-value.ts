import type { AnnotationTable } from '../../model/annotation-table.js'
import { ingress } from '../../model/examples.js'
import type { Fault } from '../../model/finding.js'
import { dnsAnnotations } from '../../model/hosts.js'
import { findPlaceholder } from '../../model/placeholders.js'
import type { Reviewed } from '../../model/resources.js'
import { defineRule } from '../../model/rule.js'
import { quote } from '../../model/text.js'

const DNS_NAME_LISTS = ['hostname', 'internal-hostname', 'target']

function* faultsOf(object: Reviewed, tables: readonly AnnotationTable[]): Iterable<Fault> {
  const identifiers = tables.flatMap(table =>
    table
      .read(object)
      .filter(({ row }) => row?.identifier && (row.on === 'both' || row.on === object.kind))
      .map(annotation => ({
        ...annotation,
        name: annotation.key.slice(annotation.key.indexOf('/') + 1),
        expandsVariables: table.prefix.includes('nginx'),
      })),
  )
  const dnsNames = DNS_NAME_LISTS.flatMap(name => dnsAnnotations(object, name)).map(annotation => ({
    ...annotation,
    expandsVariables: false,
  }))
  for (const { name, text, field, expandsVariables } of [...identifiers, ...dnsNames]) {
    const placeholder = findPlaceholder(text, { expandsVariables })
    if (!placeholder) continue
    yield {
      subject: `${field} ${placeholder}`,
      field,
      message: `${name} still holds the placeholder ${quote(placeholder)}, so it names nothing that exists.`,
      fix: 'Fill in the real value, or remove the annotation.',
    }
  }
}

const HOSTNAME = 'external-dns.kubernetes.io/hostname'

export const placeholderValue = defineRule({
  id: 'placeholder-value',
  severity: 'warn',
  harms: 'self',
  lastResort: true,
  summary: 'An annotation that must hold an ARN, ID, name, host or CIDR holds a placeholder.',
  why: 'A template was not rendered, or an example was copied as it stood. The controller cannot resolve the value.',
  source: 'kubernetes-sigs/external-dns source/ingress.go; the annotation tables of the controllers',
  examples: () => ({
    bad: [ingress('shop/site', { className: 'nginx', annotations: { [HOSTNAME]: 'shop.${DOMAIN}' } })],
    good: [ingress('shop/site', { className: 'nginx', annotations: { [HOSTNAME]: 'shop.example.com' } })],
  }),
  ingress: ({ ingress, controller }) => faultsOf(ingress, controller.annotations ?? []),
  service: (service, cluster) =>
    faultsOf(service, service.spec.type === 'LoadBalancer' ? cluster.annotationTables : []),
})
