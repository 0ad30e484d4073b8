import { isMapping } from '../../../util/collections.js'
import { compareText, quote } from '../../../util/text.js'
import { checkLength, fieldOf, FUNCTIONS, isTrue, printed } from './go-functions.js'
import { cannotEvaluate, parseTemplate, type Action, type Part, type Pipeline, type Term } from './go-syntax.js'

/** The variables, and the dot as `.`. */
type Scope = Map<string, unknown>

/** For all the templates of one ApplicationSet. A step is a command or a round of a loop. */
const MAX_STEPS = 1_000_000

function entriesOf(value: unknown): [unknown, unknown][] {
  if (Array.isArray(value)) return [...value.entries()]
  if (isMapping(value)) return Object.entries(value).sort(([a], [b]) => compareText(a, b))
  if (value === undefined || value === null) return []
  throw cannotEvaluate('it ranges over something that is no list or map')
}

export class GoTemplates {
  #steps = 0

  constructor(private readonly refusesMissingKeys: boolean) {}

  render(template: string, data: unknown): string {
    return this.#run(parseTemplate(template), new Map([['$', data]]), data)
  }

  #step(): void {
    if (++this.#steps > MAX_STEPS) throw cannotEvaluate('it takes too many steps')
  }

  #run(parts: readonly Part[], outer: Scope, dot: unknown): string {
    this.#step()
    const scope = new Map(outer).set('.', dot)
    let output = ''
    for (const part of parts) {
      output += typeof part === 'string' ? part : this.#act(part, scope)
      checkLength(output.length)
    }
    return output
  }

  #act({ keyword, variables, pipeline, body, otherwise }: Action, outer: Scope): string {
    const value = this.#pipe(pipeline, outer)
    const scope = keyword ? new Map(outer) : outer
    for (const name of variables) scope.set(name, value)
    if (!keyword) return variables.length > 0 ? '' : printed(value)
    if (!isTrue(value)) return this.#run(otherwise, scope, scope.get('.'))
    if (keyword !== 'range') return this.#run(body, scope, keyword === 'with' ? value : scope.get('.'))
    let output = ''
    for (const entry of entriesOf(value)) {
      variables.forEach((name, at) => scope.set(name, entry.at(at - variables.length)))
      output += this.#run(body, scope, entry[1])
      checkLength(output.length)
    }
    return output
  }

  #pipe(pipeline: Pipeline, scope: Scope): unknown {
    let piped: Term[] = []
    let value: unknown
    for (const command of pipeline) {
      value = this.#command([...command, ...piped], scope)
      if (typeof value === 'string') checkLength(value.length)
      piped = [{ constant: value }]
    }
    return value
  }

  #command([head, ...args]: readonly Term[], scope: Scope): unknown {
    this.#step()
    if (!head) throw cannotEvaluate('an action is empty')
    if ('call' in head) return this.#call(head.call, args, scope)
    if (args.length > 0) throw cannotEvaluate('it gives arguments to something that is no function')
    if ('constant' in head) return head.constant
    const { from, fields } = head
    if (typeof from === 'string' && !scope.has(from)) throw cannotEvaluate(`${quote(from)} is not defined`)
    return fields.reduce(
      (map, field) => {
        const value = map === undefined ? map : fieldOf(map, field)
        if (value === undefined && this.refusesMissingKeys)
          throw cannotEvaluate(`no parameter is named ${quote(field)}`)
        return value
      },
      typeof from === 'string' ? scope.get(from) : this.#pipe(from, scope),
    )
  }

  #call(name: string, args: readonly Term[], scope: Scope): unknown {
    if (name === 'and' || name === 'or') {
      let value: unknown
      for (const term of args) if (isTrue((value = this.#command([term], scope))) === (name === 'or')) break
      return value
    }
    const call = FUNCTIONS.get(name)
    if (!call) throw cannotEvaluate(`the function ${quote(name)} is not known`)
    return call(...args.map(term => this.#command([term], scope)))
  }
}
