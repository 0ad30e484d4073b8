import { SourceFiles } from '../../fix/source-file.js'
import type { InputError, Position } from '../../input/input-error.js'
import type { NotReviewed } from '../../input/omissions.js'
import { fingerprintOf } from '../../library/plain-finding.js'
import { kindIdOf, type Resource } from '../../model/resource.js'
import type { Rule } from '../../model/rule.js'
import { printable } from '../../util/text.js'
import { version } from '../version.js'
import { detailsOf, somePaths } from './details.js'
import { originOf } from './errors.js'
import { jsonText } from './escape.js'
import { findingJson } from './json.js'
import { isFile, labelOf, placeOf, relativePath, type Report } from './report.js'
import { artifactChanges } from './sarif-fixes.js'
import { baseLines } from './summary.js'
import { onceAcrossTargets, targetsOf, type ShownFinding } from './targets.js'

const LEVELS = { deny: 'error', warn: 'warning', info: 'note' } as const

/** In a SARIF message `{0}` is a placeholder and `[a](1)` is a link. Brackets that cannot make one stay readable. */
function message(...lines: readonly string[]): { text: string } {
  const text = lines.map(printable).join('\n').replace(/[{}]/g, '$&$&')
  return { text: text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text }
}

function uriOf(file: string): string {
  const steps = relativePath(file)
    .replace(/\p{Cs}/gu, '\ufffd')
    .split('/')
  return steps.map(encodeURIComponent).join('/')
}

function physicalLocation(file: string, startLine: number | undefined, startColumn?: number): object {
  return {
    artifactLocation: { uri: uriOf(file) },
    region: startLine === undefined ? undefined : { startLine, startColumn },
  }
}

function inFile(position: Position | undefined): position is Position {
  return position !== undefined && isFile(position.file)
}

/** GitHub refuses a whole log for one location without a path, so what has no file is put at the checkout's root. */
function location(resource: Resource, position: Position | undefined): object {
  const { key, name } = resource
  return {
    physicalLocation: inFile(position)
      ? physicalLocation(position.file, position.line, position.column)
      : physicalLocation('.', 1),
    logicalLocations: [{ name, fullyQualifiedName: `${kindIdOf(resource)}/${key}`, kind: 'resource' }],
  }
}

function result(finding: ShownFinding, rules: readonly Rule[], files: SourceFiles): object {
  const changes = artifactChanges(finding, files, uriOf)
  const { rule, severity, object, position, other, otherPosition, target } = finding
  const piped = position && !isFile(position.file) ? [`At ${placeOf(position)}`] : []
  return {
    ruleId: rule,
    ruleIndex: rules.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: message(...detailsOf(finding), ...piped),
    locations: [location(object, position)],
    relatedLocations: other && [{ id: 1, ...location(other, otherPosition), message: message(labelOf(other)) }],
    fixes:
      changes.length === 0
        ? undefined
        : [{ description: message(finding.fix), artifactChanges: changes, properties: { safe: finding.patch?.safe } }],
    partialFingerprints: { 'ingressGuardFinding/v1': fingerprintOf(finding) },
    properties: target === undefined ? undefined : { targets: targetsOf(finding) },
  }
}

function descriptor(rule: Rule): object {
  const { id, severity, summary, why, source } = rule
  const more = rule.examples().bad.length > 0 ? [`For a bad and a good example, run: ingress-guard rules ${id}`] : []
  return {
    id,
    shortDescription: message(summary),
    fullDescription: message(why),
    help: message(summary, why, `Source: ${source}`, ...more),
    defaultConfiguration: { level: LEVELS[severity] },
  }
}

function fileLocations(file: string, line?: number): object[] {
  return isFile(file) ? [{ physicalLocation: physicalLocation(file, line) }] : []
}

function errorNotification(error: InputError): object {
  const { file, line } = originOf(error)
  return { level: 'error', message: message(error.message), locations: fileLocations(file, line) }
}

function omissionNotification(omitted: NotReviewed): object {
  return {
    level: 'warning',
    message: message(`Not reviewed: ${somePaths(omitted)}`, omitted.reason),
    locations: omitted.paths.flatMap(path => fileLocations(path)),
  }
}

/** SARIF 2.1.0. It describes the rules that have a result. */
export function formatSarif(report: Report): string {
  const { findings, waived, errors, notReviewed = [], catalogue } = report
  const rules = [...new Set(findings.map(({ rule }) => rule))].flatMap(id => catalogue.ruleById.get(id) ?? [])
  const toolExecutionNotifications = [
    ...errors.map(errorNotification),
    ...notReviewed.map(omissionNotification),
    ...baseLines(report).map(line => ({ level: 'note', message: message(line) })),
  ]
  const files = new SourceFiles()
  const run = {
    tool: { driver: { name: 'ingress-guard', version: version(), rules: rules.map(descriptor) } },
    invocations: [{ executionSuccessful: errors.length === 0, toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results: onceAcrossTargets(findings).map(finding => result(finding, rules, files)),
    // GitHub ignores `suppressions`, and would open an alert for each waived result.
    properties: waived.length > 0 ? { waived: waived.map(findingJson) } : undefined,
  }
  return jsonText({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] })
}
