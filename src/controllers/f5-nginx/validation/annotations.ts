import type { Annotation } from '../../../model/annotation-table.js'
import type { Ingress } from '../../../model/records.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { valueOf } from '../../../toolkit/annotations/values.js'
import { specBackends } from '../../../toolkit/routing/bound.js'
import { listOf, nearest, quote } from '../../../util/text.js'
import { annotationsOf, PREFIX, roleOf, setting, type F5Row } from '../annotations/table.js'
import type { Defect } from './defect.js'

type Complaint = Pick<Defect, 'complaint' | 'fix'>

function strangeService(ingress: Ingress, { name, text, row }: Annotation<F5Row>): Complaint | undefined {
  const named = row?.services && valueOf(row.services, text)
  if (!named) return undefined
  const backends = new Set(specBackends(ingress).flatMap(backend => (backend.type === 'service' ? backend.name : [])))
  const stranger = named.find(service => !backends.has(service))
  if (stranger === undefined) return undefined
  const complaint = `${name} names ${quote(stranger)}, which is no backend of this Ingress`
  if (roleOf(ingress) === 'master')
    return { complaint, fix: 'Move the annotation to the minion that uses the Service.' }
  const meant = nearest(stranger, backends)
  const hint = meant ? `Did you mean ${quote(meant)}? ` : ''
  const choices = backends.size > 0 ? `: ${listOf([...backends], 'or', 3)}` : ''
  return { complaint, fix: `${hint}Remove the name, or use that of a backend${choices}.` }
}

function unmatchedPartner(ingress: Ingress, { name, text, row }: Annotation<F5Row>): Complaint | undefined {
  const needs = (partner: string): Complaint | undefined =>
    setting(ingress, partner) === undefined
      ? { complaint: `${name} is set without ${partner}`, fix: `Add ${PREFIX}${partner}, or remove ${name}.` }
      : undefined
  if (row?.needs) return needs(row.needs)
  if (name !== 'proxy-redirect-from') return undefined
  if (text !== 'off' && text !== 'default') return needs('proxy-redirect-to')
  if (setting(ingress, 'proxy-redirect-to') === undefined) return undefined
  return { complaint: `${name} ${quote(text)} allows no proxy-redirect-to`, fix: 'Remove one of the two.' }
}

export function* annotationDefects(ingress: Ingress): Iterable<Defect> {
  for (const annotation of annotationsOf(ingress)) {
    const { key, name, text, field, row } = annotation
    if (!row || row.lenient) continue
    const malformed = badValue(name, text, row.value)
    const bad = malformed ?? strangeService(ingress, annotation)
    const unmatched = unmatchedPartner(ingress, annotation)
    const since = typeof row.since === 'function' ? row.since(text) : row.since
    if (bad) yield { kind: 'value', subject: `${key}=${text}`, field, since, ...bad, patch: malformed?.patchAt(field) }
    else if (unmatched) yield { kind: 'combination', subject: key, field, since, ...unmatched }
  }
}
