import { AnnotationTable, type Annotation, type AnnotationRow } from '../../model/annotation-table.js'
import type { Metadata } from '../../model/resource.js'
import { concat } from '../../util/collections.js'
import { perReview } from '../../util/memo.js'
import { rowsFor } from '../annotations/rows.js'
import { anyText } from '../annotations/values.js'
import { keysUnder } from '../triggers.js'

const rows = rowsFor(['hostname', 'internal-hostname', 'target'], { value: anyText, on: 'both', identifier: true })

/** The prefix is a flag of external-dns, and its default has changed. */
export const dnsTables = ['external-dns.kubernetes.io/', 'external-dns.alpha.kubernetes.io/'].map(
  prefix => new AnnotationTable(prefix, rows, { readOnAnyObject: true }),
)

/** The keys for which `hasDnsAnnotation` holds. */
export const DNS_KEYS = keysUnder(...dnsTables.map(({ prefix }) => prefix))

/** In the order of the prefixes. Most objects have none. */
const allDnsAnnotations = perReview((object: Metadata) => concat(dnsTables, table => table.read(object)))

/** One external-dns annotation, under each prefix that the object has it with. */
export function dnsAnnotations(object: Metadata, name: string): Annotation<AnnotationRow>[] {
  return allDnsAnnotations(object).filter(annotation => annotation.name === name)
}

export function dnsSetting(object: Metadata, name: string): string | undefined {
  return allDnsAnnotations(object).find(annotation => annotation.name === name)?.text
}

/** The only evidence in an object that external-dns runs. */
export function hasDnsAnnotation(object: Metadata): boolean {
  return allDnsAnnotations(object).length > 0
}
