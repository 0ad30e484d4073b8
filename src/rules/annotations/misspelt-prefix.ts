import type { AnnotationTable } from '../../model/annotation-table.js'
import type { Fault } from '../../model/finding.js'
import type { Manifest } from '../../model/manifest.js'
import type { Metadata } from '../../model/resource.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { unreadFault } from '../../toolkit/annotations/unknown.js'
import { ingress, ingressClass } from '../../toolkit/examples.js'
import { mapDefined, NONE } from '../../util/collections.js'
import { perKey, perRecord } from '../../util/memo.js'
import { nearest, quote } from '../../util/text.js'
import { addOnTables, knowsKey } from './tables.js'

function wordsOf(domain: string): string[] {
  return domain.replace('k8s', 'kubernetes').split(/[.-]/)
}

/** A slip of the keys, or the right words with some missing or out of order. The first word names the product. */
function resembles(domain: string, known: string): boolean {
  const [written, wanted] = [wordsOf(domain), wordsOf(known)]
  const [product = ''] = wanted
  if (written.includes(product) && written.length > 1 && written.every(word => wanted.includes(word))) return true
  if (nearest(domain, [known]) === undefined) return false
  return product.length > 3
    ? nearest(written[0] ?? '', [product, known.split('.')[0] ?? '']) !== undefined
    : written[0] === product
}

/** The key of this table that another was meant to be. */
function meantIn(table: AnnotationTable, key: string): string | undefined {
  const known = table.prefix.slice(0, table.prefix.indexOf('/'))
  // Without a slash, a dot or a dash may stand in its place.
  const end = key.includes('/') ? key.indexOf('/') : known.length
  const meant = `${known}/${key.slice(end + 1)}`
  return meant !== key && knowsKey(table, meant) && resembles(key.slice(0, end), known) ? meant : undefined
}

const slipsAmong = perRecord((tables: readonly AnnotationTable[]) =>
  perKey(key =>
    mapDefined(tables, table => {
      const meant = key.startsWith(table.prefix) ? undefined : meantIn(table, key)
      return meant ? { prefix: table.prefix, meant } : undefined
    }),
  ),
)

function isSomebodys(key: string, { catalogue }: ClusterView): boolean {
  return catalogue.plugins.some(({ annotationPrefixes }) => annotationPrefixes?.some(prefix => key.startsWith(prefix)))
}

function* misspelt(
  { annotations }: Metadata,
  tables: readonly AnnotationTable[],
  cluster: ClusterView,
): Iterable<Fault> {
  const slipsOf = slipsAmong(tables)
  for (const key of annotations.keys()) {
    for (const { prefix, meant } of slipsOf(key)) {
      if (annotations.has(meant) || isSomebodys(key, cluster)) continue
      const cause = `${quote(key)} does not start with ${prefix}`
      yield unreadFault(key, { subject: key, cause, meant })
    }
  }
}

function rewriting(key: string): Manifest {
  return ingress('shop/site', { className: 'kong', annotations: { [key]: 'true' } })
}

export const misspeltPrefix = defineRule({
  id: 'annotation-prefix-misspelt',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: "An annotation has a known name, under a domain that only resembles its reader's.",
  why: 'Nothing reads it, and nothing says so.',
  source: 'the annotation parsers of each controller and add-on',
  examples: () => ({
    given: [ingressClass('kong', 'ingress-controllers.konghq.com/kong')],
    bad: [rewriting('konghg.com/strip-path')],
    good: [rewriting('konghq.com/strip-path')],
  }),
  *ingress({ ingress, controller, flags }, cluster) {
    // A prefix that was moved on purpose often resembles the stock one.
    const isMoved = flags?.annotationPrefix !== undefined || flags?.isPrefixUnseen
    if (!isMoved) yield* misspelt(ingress, controller.annotations ?? NONE, cluster)
    yield* misspelt(ingress, addOnTables(cluster.catalogue), cluster)
  },
  service: (service, cluster) => misspelt(service, cluster.catalogue.annotationTables, cluster),
})
