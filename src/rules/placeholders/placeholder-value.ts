import type { AnnotationTable } from '../../model/annotation-table.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Fault } from '../../model/finding.js'
import type { Reviewed } from '../../model/resource.js'
import { defineRule } from '../../model/rule.js'
import { findPlaceholder, mayHoldPlaceholder } from '../../toolkit/annotations/placeholders.js'
import { ingress } from '../../toolkit/examples.js'
import { NONE } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { quote } from '../../util/text.js'

function faultAt(name: string, field: string, placeholder: string): Fault {
  return {
    subject: `${field} ${placeholder}`,
    field,
    message: `${name} still holds the placeholder ${quote(placeholder)}, so it names nothing that exists.`,
    fix: 'Fill in the real value, or remove the annotation.',
  }
}

function* faultsOf(object: Reviewed, tables: readonly AnnotationTable[], prefix?: string): Iterable<Fault> {
  for (const table of tables) {
    for (const { key, text, field, row } of prefix ? table.readUnder(prefix, object) : table.read(object)) {
      if (!row?.identifier || (row.on !== 'both' && row.on !== object.kind)) continue
      const placeholder = findPlaceholder(text, table.options)
      if (placeholder) yield faultAt(key.slice(key.indexOf('/') + 1), field, placeholder)
    }
  }
}

const ofAddOns = perRecord(({ annotationTables }: Catalogue) =>
  annotationTables.filter(({ options }) => options.readOnAnyObject),
)

const HOSTNAME = 'external-dns.kubernetes.io/hostname'

export const placeholderValue = defineRule({
  id: 'placeholder-value',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'An annotation that must hold an ARN, ID, name, host or CIDR holds a placeholder.',
  why: 'A template was not rendered, or an example was copied as it stood. The controller cannot resolve the value.',
  source: 'kubernetes-sigs/external-dns source/ingress.go; the annotation tables of the controllers',
  examples: () => ({
    bad: [ingress('shop/site', { className: 'nginx', annotations: { [HOSTNAME]: 'shop.${DOMAIN}' } })],
    good: [ingress('shop/site', { className: 'nginx', annotations: { [HOSTNAME]: 'shop.example.com' } })],
  }),
  wakesOn: { ingress: [({ ingress }) => mayHoldPlaceholder(ingress)], service: [mayHoldPlaceholder] },
  *ingress({ ingress, controller, flags }, cluster) {
    yield* faultsOf(ingress, controller.annotations ?? NONE, flags?.annotationPrefix)
    yield* faultsOf(ingress, ofAddOns(cluster.catalogue))
  },
  service: (service, cluster) =>
    faultsOf(
      service,
      service.spec.type === 'LoadBalancer' ? cluster.catalogue.annotationTables : ofAddOns(cluster.catalogue),
    ),
})
