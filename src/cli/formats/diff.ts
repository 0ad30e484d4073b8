import picocolors from 'picocolors'
import type { Effect } from '../../explain/diff/difference.js'
import type { Pair } from '../../explain/diff/side.js'
import type { Example, Group, TrafficDiff, Trial } from '../../explain/diff/tally.js'
import { concat, distinct, inTurns, mapDefined } from '../../util/collections.js'
import { counted, listOf } from '../../util/text.js'
import { inert, jsonText } from './escape.js'
import { code, comment, listItem, prose } from './markup.js'

interface DiffStyle {
  readonly colour: boolean
  /** Nothing is cut or folded away. */
  readonly isWhole: boolean
}

interface Part {
  readonly title: string
  readonly tint: 'red' | 'yellow' | 'cyan' | 'green'
  readonly groups: readonly Group[]
}

const MOST_EXAMPLES = 3

function partsOf({ changes, unknown }: TrafficDiff, { isWhole }: DiffStyle): Part[] {
  const having = (effect: Effect): Group[] => changes.filter(({ change }) => change?.effect === effect)
  const mayLose = ({ change }: Group): boolean => change?.effect === 'loses-protection'
  const differing = unknown.filter(({ differs }) => differs)
  const parts: Part[] = [
    { title: 'Protection lost', tint: 'red', groups: having('loses-protection') },
    { title: 'Unknown: protection may be lost', tint: 'red', groups: differing.filter(mayLose) },
    { title: 'No longer served', tint: 'red', groups: having('breaks') },
    { title: 'Changed', tint: 'yellow', groups: having('alters') },
    { title: 'Newly served', tint: 'green', groups: having('adds') },
    { title: 'Unknown', tint: 'cyan', groups: differing.filter(group => !mayLose(group)) },
    { title: 'Unknown, and unchanged', tint: 'cyan', groups: isWhole ? unknown.filter(({ differs }) => !differs) : [] },
  ]
  return parts.filter(({ groups }) => groups.length > 0)
}

function summaryOf({ changes, unknown, requests, hasRoutes }: TrafficDiff): string {
  const losses = changes.filter(({ change }) => change?.effect === 'loses-protection').length
  const differing = unknown.filter(({ differs }) => differs).length
  const unchanged = unknown.length - differing
  const tried = `in ${counted(requests, 'request')} tried`
  const sentences = [
    changes.length > 0 &&
      `${counted(changes.length, 'change')} ${tried}${losses > 0 ? `; protection is lost in ${losses}` : ''}.`,
    changes.length === 0 && !hasRoutes && 'Nothing was compared: neither side has a route.',
    changes.length === 0 &&
      hasRoutes &&
      `No change${unknown.length > 0 ? ' in what can be modelled' : ''}${requests > 0 ? `, ${tried}` : ''}.`,
    differing > 0 && `${counted(differing, 'difference')} cannot be judged.`,
    unchanged > 0 && `${counted(unchanged, 'unknown is', 'unknowns are')} on both sides; --all lists them.`,
  ]
  return sentences.filter(Boolean).join(' ')
}

function describeRequest({ method, url, headers }: Trial): string {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`)
  return [method !== 'GET' && method, url, lines.length > 0 && `(${lines.join(', ')})`].filter(Boolean).join(' ')
}

function describeMove({ before, after }: Pair<string | undefined>): string | undefined {
  return before === after || !before || !after ? (after ?? before) : `${before} → ${after}`
}

/** A request or an object, and what is particular to it. */
function wordsOf({ trial, object = '', values, target }: Example, { change }: Group): [string, string] {
  const isParticular = values && change?.aspect === 'path' && values.before !== change.before
  const notes = [
    isParticular && `${values.before} → ${values.after}`,
    trial && describeMove(trial.routes),
    target && `in ${target}`,
  ]
  return [trial ? describeRequest(trial) : object, notes.filter(Boolean).join('; ')]
}

/** Of each host one first, so that the few that are shown tell the most. */
function examplesOf({ examples }: Group, { isWhole }: DiffStyle): { shown: Example[]; rest: string[] } {
  const hostOf = ({ trial, object }: Example): string => trial?.host ?? object ?? ''
  if (isWhole || examples.length <= MOST_EXAMPLES) return { shown: examples, rest: [] }
  const ordered = inTurns(examples, hostOf)
  const [shown, others] = [ordered.slice(0, MOST_EXAMPLES), ordered.slice(MOST_EXAMPLES)]
  const hosts = distinct(mapDefined(others, ({ trial }) => trial?.host)).filter(
    host => !shown.map(hostOf).includes(host),
  )
  return { shown, rest: [`and ${others.length} more${hosts.length > 0 ? `, also on ${listOf(hosts, 'and', 4)}` : ''}`] }
}

function reasonsOf({ reason, examples }: Group, { isWhole }: DiffStyle): string[] {
  const all = distinct(mapDefined(examples, example => example.reason ?? reason))
  return isWhole || all.length < 2 ? all : [`${all[0] ?? ''} Others have ${counted(all.length - 1, 'more reason')}.`]
}

function movesOf({ changes, unknown }: TrafficDiff): string[] {
  const trials = concat([...changes, ...unknown], ({ examples }) => mapDefined(examples, ({ trial }) => trial))
  const moves = mapDefined(trials, ({ balancers: { before, after } }) =>
    before && after && before !== after ? `from ${before} to ${after}` : undefined,
  )
  return moves.length > 0 ? [`Clients are taken to move ${listOf(distinct(moves), 'and', 3)}.`] : []
}

function formatText(report: TrafficDiff, style: DiffStyle): string {
  const colours = picocolors.createColors(style.colour)
  const { bold, dim } = colours
  const linesOf = (group: Group): string[] => {
    const { change } = group
    const { shown, rest } = examplesOf(group, style)
    return [
      ...(change ? [`  ${dim(`[${change.aspect}]`)} ${bold(inert(`${change.before} → ${change.after}`))}`] : []),
      ...reasonsOf(group, style).map(reason => `  ${change ? '  ' : ''}${inert(reason)}`),
      ...shown
        .map(example => wordsOf(example, group).map(inert))
        .map(([what = '', note]) => `      ${what}${note ? `  ${dim(note)}` : ''}`),
      ...rest.map(line => `      ${dim(inert(line))}`),
    ]
  }
  const lines = concat(partsOf(report, style), ({ title, tint, groups }) => [
    bold(colours[tint](title)),
    ...concat(groups, linesOf),
    '',
  ])
  return `${[...lines, ...movesOf(report).map(inert), bold(summaryOf(report))].join('\n')}\n`
}

function formatMarkdown(report: TrafficDiff, style: DiffStyle): string {
  const itemOf = (group: Group): string => {
    const { change } = group
    const { shown, rest } = examplesOf(group, style)
    return listItem([
      ...(change ? [`**${change.aspect}:** ${code(change.before)} → ${code(change.after)}`] : []),
      ...reasonsOf(group, style).map(prose),
      ...shown.map(example => wordsOf(example, group)).map(([what, note]) => `${code(what)} ${prose(note)}`.trimEnd()),
      ...rest.map(prose),
    ])
  }
  const verdict =
    report.changes.length > 0
      ? 'traffic changes'
      : report.unknown.some(({ differs }) => differs)
        ? 'traffic may change'
        : report.hasRoutes
          ? 'no change found'
          : 'nothing was compared'
  const sections = partsOf(report, style).map(({ title, tint, groups }) => ({
    title,
    open: tint === 'red' ? 10 : 5,
    items: groups.map(itemOf),
  }))
  return comment(
    'ingress-guard diff',
    [`### ingress-guard diff: ${verdict}`, ...[summaryOf(report), ...movesOf(report)].map(prose)],
    sections,
  )
}

function formatJson({ changes, unknown, requests }: TrafficDiff): string {
  const entriesOf = (groups: readonly Group[]): object[] =>
    groups.flatMap(({ change, reason: common, differs, examples }, group) =>
      examples.map(({ trial, object, values, target, reason = common }) => ({
        url: trial?.url,
        method: trial?.method,
        headers: trial?.headers,
        aspect: change?.aspect,
        ...values,
        effect: change?.effect,
        ...(reason !== undefined && { reason, differs }),
        group,
        object,
        routes: trial?.routes,
        balancers: trial?.balancers,
        target,
      })),
    )
  return jsonText({ changes: entriesOf(changes), unknown: entriesOf(unknown), requests })
}

export const DIFF_FORMATS = { text: formatText, markdown: formatMarkdown, json: formatJson }
