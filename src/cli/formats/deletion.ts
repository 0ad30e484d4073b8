import type { DeletionExplanation, HurtObject } from '../../explain/deletion/index.js'
import type { Answer } from '../../explain/deletion/probe.js'
import type { Effect } from '../../explain/deletion/urls.js'
import { keyOf } from '../../model/resource.js'
import { distinct, groupBy, mapDefined } from '../../util/collections.js'
import { clip, compareText, counted, listOf } from '../../util/text.js'
import { drawTree, type Tree } from './tree.js'

type Url = DeletionExplanation['urls'][number]

// A class may have 10,000 routes. These keep the text to a few screens; JSON has everything.
const MOST = { fates: 8, urls: 8, namespaces: 10, objects: 4, reasons: 2, doubts: 3, lineLength: 300 }

const HEADINGS: Readonly<Record<Effect, string>> = {
  fails: 'Would stop working',
  moves: 'Would go elsewhere',
  unknown: 'May stop working',
  kept: 'Would be taken over, and reach the same Service',
}

function some<Item>(items: readonly Item[], most: number, noun: string, draw: (item: Item) => Tree): Tree[] {
  const rest = items.length - most
  return [...items.slice(0, most).map(draw), rest > 0 && `and ${counted(rest, `more ${noun}`)}`]
}

function answerText({ when, route, outcome, fails, because }: Answer): string {
  const lost = route ? 'an error, such as 503 or 404' : 'no answer'
  const result = !outcome
    ? fails
      ? lost
      : 'a backend that is no Service'
    : 'service' in outcome
      ? `Service ${outcome.service}`
      : `${outcome.status}${outcome.location ? ` to ${outcome.location}` : ''}`
  return `${when ? `${when}: ` : ''}${result}${route && !fails ? `, through ${route}` : ''}${because ? `, as ${because}` : ''}`
}

function fateOf({ after, doubt }: Url): string {
  const parts = after.map(
    (answer, index) => `${!answer.when && after[index - 1]?.when ? 'otherwise ' : ''}${answerText(answer)}`,
  )
  return clip(parts.length > 0 ? `Then ${parts.join('; ')}` : (doubt ?? ''), MOST.lineLength)
}

/** URLs with one fate share a line, the most common fate first. */
function effectTree(effect: Effect, urls: readonly Url[], hasSeveralBalancers: boolean): Tree {
  const fates = [...groupBy(urls, fateOf)].sort(([, a], [, b]) => b.length - a.length)
  const line = ({ url, route, balancer }: Url): string =>
    `${clip(url, MOST.lineLength)} (${route}${hasSeveralBalancers ? `, on ${balancer}` : ''})`
  return [
    `${HEADINGS[effect]}: ${counted(urls.length, 'URL')}`,
    ...some(fates, MOST.fates, 'outcome', ([fate, same]) => [fate, ...some(same, MOST.urls, 'URL', line)]),
  ]
}

function objectTree({ kind, name, urls, reasons }: HurtObject): Tree {
  return [
    `${kind} ${name}${urls > 0 ? `: ${counted(urls, 'URL')}` : ''}`,
    ...some(reasons, MOST.reasons, 'reason', ({ rule, message }) => `${rule ? `[${rule}] ` : ''}${message}`),
  ]
}

function hurtTree(hurt: readonly HurtObject[]): Tree {
  const namespaces = [...groupBy(hurt, ({ namespace }) => namespace)].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b),
  )
  const isCrowd = hurt.length > MOST.namespaces * 2
  return [
    `Hurt: ${counted(hurt.length, 'object')} in ${counted(namespaces.length, 'namespace')}`,
    isCrowd &&
      hurt[0]?.reasons[0] &&
      `For example, ${hurt[0].kind} ${keyOf(hurt[0].namespace, hurt[0].name)}: ${hurt[0].reasons[0].message}`,
    ...some(namespaces, MOST.namespaces, 'namespace', ([namespace, objects]) =>
      isCrowd
        ? `Namespace ${namespace}: ${listOf(
            objects.map(({ kind, name }) => `${kind} ${name}`),
            'and',
            MOST.objects,
          )}`
        : [`Namespace ${namespace}`, ...some(objects, MOST.objects * 2, 'object', objectTree)],
    ),
  ]
}

export function deletionText({ object, harmless, urls, hurt, released, notes }: DeletionExplanation): string {
  const hasSeveralBalancers = distinct(urls.map(({ balancer }) => balancer)).length > 1
  const doubts = distinct(mapDefined(urls, ({ effect, doubt }) => (effect === 'unknown' ? undefined : doubt)))
  const text = drawTree([
    `If ${object.kind} ${keyOf(object.namespace, object.name)} is deleted`,
    harmless && 'Nothing would stop working.',
    ...released,
    ...[...groupBy(urls, ({ effect }) => effect)].map(([effect, same]) =>
      effectTree(effect, same, hasSeveralBalancers),
    ),
    hurt.length > 0 && hurtTree(hurt),
    ...some(doubts, MOST.doubts, 'doubt', doubt => `Not certain: ${doubt}`),
    ...notes.map(note => `Note: ${note}`),
  ])
  return /\band \d+ more\b/.test(text) ? `${text}\n--format json lists them all.\n` : text
}
