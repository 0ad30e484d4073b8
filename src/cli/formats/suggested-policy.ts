import type { Entry } from '../../explain/ownership/entries.js'
import type { Conflict, Suggestion } from '../../explain/ownership/suggest.js'
import { counted, listOf, printable } from '../../util/text.js'
import { labelOf } from './report.js'

const HEADING = `# Who uses which hosts and ALB groups today, from "ingress-guard policy suggest".
# It shows what is there, not what was agreed: read it before you enforce it.
mode: warn
`

/** Bare only where no dialect of YAML reads it as anything but text. Helm reads the file as YAML 1.1. */
function scalar(text: string): string {
  const isPlain = /^[a-z/][\w./-]*$/.test(text) && !/^(?:y|n|yes|no|on|off|true|false|null|e[\d-]+)$/.test(text)
  return isPlain ? text : JSON.stringify(text)
}

function comment(text: string): string {
  return `# ${printable(text)}`
}

function entryLine({ match, paths, namespaces, note }: Entry): string {
  const list = (key: string, items: readonly string[] | undefined): string =>
    items ? `, ${key}: [${items.map(scalar).join(', ')}]` : ''
  return `  - {match: ${scalar(match)}${list('paths', paths)}${list('namespaces', namespaces)}}${note ? ` ${comment(note)}` : ''}\n`
}

function section(key: string, entries: readonly Entry[]): string {
  return entries.length > 0 ? `\n${key}:\n${entries.map(entryLine).join('')}` : ''
}

function conflictLines({ finding: { object, field, message }, rivals }: Conflict): string {
  const against = rivals.length > 0 ? `, against ${listOf(rivals.map(labelOf), 'and', 4)}` : ''
  return `${comment(`CONFLICT: ${labelOf(object)} (${field})${against}`)}\n${comment(`  ${message}`)}\n`
}

export function formatSuggestion({ hosts, groups, conflicts }: Suggestion): string {
  const marks =
    conflicts.length > 0
      ? `\n# ${counted(conflicts.length, 'conflict')}. The oldest object keeps what several claim. Mend the others, or list their namespaces too.\n${conflicts.map(conflictLines).join('')}`
      : ''
  const nothing = hosts.length + groups.length === 0 ? '\n# No object names a host or an ALB group.\n' : ''
  return HEADING + marks + section('hosts', hosts) + section('albGroups', groups) + nothing
}
