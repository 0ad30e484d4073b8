/** Parses the part of Go's text/template that ApplicationSets use. */
import { quote } from '../../../util/text.js'
import { RENDER_BY_HAND, Unbuildable } from '../../declaration.js'

export type Term =
  | { readonly constant: unknown }
  | { readonly call: string }
  /** `from` is `.`, a variable or a pipeline in brackets. */
  | { readonly from: string | Pipeline; readonly fields: readonly string[] }

/** Commands, each a function with its arguments, or one value. */
export type Pipeline = readonly (readonly Term[])[]

export interface Action {
  readonly keyword: 'if' | 'with' | 'range' | undefined
  readonly variables: readonly string[]
  readonly pipeline: Pipeline
  readonly body: Part[]
  readonly otherwise: Part[]
}

export type Part = string | Action

const MAX_NESTING = 50
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|` + '`[^`]*`'
const ACTION = new RegExp(String.raw`\{\{(-\s)?(/\*.*?\*/|(?:${STRING}|[^"\`{}])*?)(\s-)?\}\}`, 'gs')
const TOKEN = new RegExp(String.raw`${STRING}|\)[.\w]*|[(|]|[^\s()|]+`, 'g')
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['nil', null],
])

export function cannotEvaluate(cause: string): Unbuildable {
  return new Unbuildable(`The template of an ApplicationSet cannot be evaluated: ${cause}. ${RENDER_BY_HAND}`)
}

function termOf(token: string): Term {
  if (token.startsWith('`')) return { constant: token.slice(1, -1) }
  if (/^"([^"\\\p{Cc}]|\\["\\nrt])*"$/u.test(token)) return { constant: JSON.parse(token) }
  if (/^-?\d+(\.\d+)?$/.test(token)) return { constant: Number(token) }
  if (CONSTANTS.has(token)) return { constant: CONSTANTS.get(token) }
  if (/^\w+$/.test(token)) return { call: token }
  if (!/^(\.|(\$\w*)?(\.\w+)*)$/.test(token)) throw cannotEvaluate(`${quote(token)} is not understood`)
  const [from = '', ...fields] = token.split('.')
  return { from: from || '.', fields: fields.filter(Boolean) }
}

function pipelineOf(source: string): Pipeline {
  const outer: Term[][][] = []
  let commands: Term[][] = [[]]
  for (const [token] of source.matchAll(TOKEN)) {
    if (token === '|') commands.push([])
    else if (token === '(') {
      if (outer.push(commands) > MAX_NESTING) throw cannotEvaluate('it nests too deeply')
      commands = [[]]
    } else if (token.startsWith(')')) {
      const term = { from: commands, fields: token.split('.').slice(1) }
      const around = outer.pop()
      if (!around) throw cannotEvaluate('its brackets do not match')
      commands = around
      commands.at(-1)?.push(term)
    } else commands.at(-1)?.push(termOf(token))
  }
  if (outer.length > 0) throw cannotEvaluate('its brackets do not match')
  return commands
}

function actionOf(source: string): Action {
  const [, word, names = '', rest = ''] =
    /^(?:(if|with|range)\b\s*)?(?:(\$\w+(?:\s*,\s*\$\w+)?)\s*:=)?(.*)$/s.exec(source) ?? []
  const keyword = (['if', 'with', 'range'] as const).find(known => known === word)
  return { keyword, variables: names.match(/\$\w+/g) ?? [], pipeline: pipelineOf(rest), body: [], otherwise: [] }
}

/** The text between the actions, trimmed as they ask, each with the action that follows it. */
function* pieces(template: string): Iterable<[text: string, action?: string]> {
  let [done, trimsNext] = [0, false]
  const textUpTo = (end: number): string => {
    const text = template.slice(done, end)
    if (text.includes('{{')) throw cannotEvaluate('an action is not closed')
    return trimsNext ? text.trimStart() : text
  }
  for (const { index, 0: whole, 1: before, 2: action = '', 3: after } of template.matchAll(ACTION)) {
    yield [before ? textUpTo(index).trimEnd() : textUpTo(index), action.trim()]
    done = index + whole.length
    trimsNext = after !== undefined
  }
  yield [textUpTo(template.length)]
}

export function parseTemplate(template: string): Part[] {
  const top: Part[] = []
  const open: { action: Action; around: Part[] }[] = []
  let parts = top
  for (const [text, source] of pieces(template)) {
    parts.push(text)
    if (source === undefined || source.startsWith('/*')) continue
    const [, closer, rest = ''] = /^(end$|else\b)?\s*(.*)$/s.exec(source) ?? []
    const block = closer ? open.pop() : undefined
    if (closer && !block) throw cannotEvaluate(`an ${closer} belongs to no block`)
    if (block) parts = closer === 'end' ? block.around : block.action.otherwise
    if (block && !rest) {
      if (closer === 'else') open.push(block)
      continue
    }
    const action = actionOf(rest)
    parts.push(action)
    if (!action.keyword) continue
    // An `else if` shares the `end` of its block.
    if (open.push({ action, around: block?.around ?? parts }) > MAX_NESTING) throw cannotEvaluate('it nests too deeply')
    parts = action.body
  }
  if (open.length > 0) throw cannotEvaluate('a block has no end')
  return top
}
