import type { InputError } from '../../input/input-error.js'
import type { NotReviewed } from '../../input/omissions.js'
import { identityOf } from '../../model/resource.js'
import { groupBy } from '../../util/collections.js'
import { detailsOf } from './details.js'
import { originOf } from './errors.js'
import { inert } from './escape.js'
import { fails, labelOf, placeOf, relativePath, type PlacedFinding, type Report, type Style } from './report.js'
import { baseLines } from './summary.js'

type Subject = Report['reviewed'][number]

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  // XML 1.0 has no way to write these two, nor the controls that `inert` spells out.
  '\ufffe': '\\u{fffe}',
  '\uffff': '\\u{ffff}',
}

function escape(text: string): string {
  return inert(text).replace(/[&<>"\ufffe\uffff]/g, found => ENTITIES[found] ?? '')
}

/** `content` is XML already. */
function element(
  name: string,
  attributes: Readonly<Record<string, string | number | undefined>>,
  content = '',
): string {
  const listed = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escape(String(value))}"`,
  )
  return `<${name}${listed.join('')}${content ? `>${content}</${name}>` : '/>'}`
}

function nested(children: readonly string[], depth: number): string {
  const indent = `\n${'  '.repeat(depth)}`
  return children.length === 0 ? '' : children.map(child => `${indent}  ${child}`).join('') + indent
}

function describe(finding: PlacedFinding, verdict: string = finding.severity): string {
  const { position, rule } = finding
  const heading = `${position ? `${placeOf(position)}: ` : ''}${verdict} [${rule}]`
  return [heading, ...detailsOf(finding)].map(escape).join('\n')
}

/** One for all the findings of an object, since many readers show only a test case's first. */
function failure(findings: readonly PlacedFinding[]): string[] {
  const [first] = findings
  if (!first) return []
  const message = first.message + (findings.length > 1 ? ` (and ${findings.length - 1} more)` : '')
  return [element('failure', { type: first.rule, message }, findings.map(each => describe(each)).join('\n\n'))]
}

function errorCase(error: InputError): string {
  const { file, line } = originOf(error)
  const name = line === undefined ? file : `${file}:${line}`
  const cause = element('error', { type: 'unreadable-input', message: error.message }, escape(error.message))
  return element('testcase', { classname: 'input', name, file: relativePath(file), line }, nested([cause], 2))
}

function skippedCase({ reason, paths }: NotReviewed): string {
  const skipped = element('skipped', { message: reason }, paths.map(escape).join('\n'))
  return element('testcase', { classname: 'not reviewed', name: reason }, nested([skipped], 2))
}

function keyOf({ object, target }: Subject): string {
  return JSON.stringify([identityOf(object), target])
}

/** The reviewed copies of each object in each target. An object that a change deletes has only its findings. */
function copiesOf({ reviewed, findings, waived }: Report): Map<string, Subject[]> {
  const copies = groupBy(reviewed, keyOf)
  for (const finding of [...findings, ...waived]) if (!copies.has(keyOf(finding))) copies.set(keyOf(finding), [finding])
  return copies
}

/** Of copies in one file, it is the one named last before the finding. Only metadata may come before its own name. */
function ownerOf({ object, field, position }: PlacedFinding, copies: readonly Subject[]): Subject | undefined {
  if (copies.length === 1 || !position) return copies[0]
  const distanceTo = ({ position: named }: Subject): number =>
    named?.file === position.file && (named.line <= position.line || field.startsWith('metadata'))
      ? Math.abs(position.line - named.line)
      : Number.MAX_SAFE_INTEGER
  return copies.find(copy => copy.object === object) ?? copies.toSorted((a, b) => distanceTo(a) - distanceTo(b))[0]
}

/** Readers merge test cases of one name. A line would change with every edit, so it is the last resort. */
function nameOf(subject: Subject, copies: readonly Subject[]): string {
  const { object, target, position } = subject
  const name = `${labelOf(object)}${target === undefined ? '' : ` in ${target}`}`
  if (copies.length === 1 || !position) return name
  const sharesFile = copies.some(copy => copy !== subject && copy.position?.file === position.file)
  return `${name} (${relativePath(position.file)}${sharesFile ? `:${position.line}` : ''})`
}

/** A test case for each reviewed object, each error in the input, and each reason why something was not reviewed. */
export function formatJunit(report: Report, { strict }: Style): string {
  const { findings, waived, errors, notReviewed = [] } = report
  const copies = copiesOf(report)
  const byOwner = (all: readonly PlacedFinding[]): Map<Subject | undefined, PlacedFinding[]> =>
    groupBy(all, finding => ownerOf(finding, copies.get(keyOf(finding)) ?? []))
  const [foundIn, waivedIn] = [byOwner(findings), byOwner(waived)]
  const objectCase = (subject: Subject, name: string): string => {
    const { object, position } = subject
    const own = foundIn.get(subject) ?? []
    const notes = [
      ...own.filter(finding => !fails(finding, strict)).map(finding => describe(finding)),
      ...(waivedIn.get(subject) ?? []).map(finding => describe(finding, 'waived')),
    ]
    const children = failure(own.filter(finding => fails(finding, strict)))
    if (notes.length > 0) children.push(element('system-out', {}, notes.join('\n\n')))
    const place = position && { file: relativePath(position.file), line: position.line }
    return element('testcase', { classname: object.namespace, name, ...place }, nested(children, 2))
  }
  const cases = [
    ...[...copies.values()].flatMap(same => same.map(subject => objectCase(subject, nameOf(subject, same)))),
    ...errors.map(errorCase),
    ...notReviewed.map(skippedCase),
  ]
  const totals = {
    name: 'ingress-guard',
    tests: cases.length,
    failures: [...foundIn.values()].filter(own => own.some(finding => fails(finding, strict))).length,
    errors: errors.length,
  }
  const notes = baseLines(report).map(line => element('system-out', {}, escape(line)))
  const suite = element('testsuite', { ...totals, skipped: notReviewed.length }, nested([...cases, ...notes], 1))
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, nested([suite], 0))}\n`
}
