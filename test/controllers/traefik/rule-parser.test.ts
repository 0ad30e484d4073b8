import fc from 'fast-check'
import t from 'tap'
import { conjunctionsOf, sizeOf } from '../../../src/controllers/traefik/ingress-route/match/alternatives.js'
import { parseRule } from '../../../src/controllers/traefik/ingress-route/match/parse.js'

const RUNS = { seed: 20, numRuns: 400 }
const VALUES = ['/a', '/b && c', '/"(', '/\\', '/é//']

/** A rule's text, with its meaning as a function of the values that hold. `level` is how tightly it binds. */
const { rule: anyRule } = fc.letrec(tie => {
  const gap = fc.constantFrom('', ' ', '\n  ', ' /* c */ ', ' // c\n')
  const within = ({ text, level }, least) => (level < least ? `(${text})` : text)
  const term = fc
    .tuple(
      fc.constantFrom('Path', 'path', 'PATH'),
      fc.subarray(VALUES, { minLength: 1, maxLength: 2 }),
      fc.boolean(),
      gap,
    )
    .map(([name, values, isRaw, space]) => ({
      text: `${name}(${values.map(value => (isRaw ? `\`${value}\`` : JSON.stringify(value))).join(`,${space}`)})`,
      level: 2,
      holds: given => values.some(value => given.includes(value)),
    }))
  const not = tie('rule').map(inner => ({
    text: `!${within(inner, 2)}`,
    level: 2,
    holds: given => !inner.holds(given),
  }))
  const pair = fc.tuple(tie('rule'), tie('rule'), fc.constantFrom(0, 1), gap).map(([a, b, level, space]) => ({
    text: `${within(a, level)} ${level ? '&&' : '||'}${space}${within(b, level)}`,
    level,
    holds: given => (level ? a.holds(given) && b.holds(given) : a.holds(given) || b.holds(given)),
  }))
  return { rule: fc.oneof({ maxDepth: 3 }, term, not, pair, pair) }
})

t.test('the alternatives mean what the rule means, and their size is known beforehand', async t => {
  const property = fc.property(anyRule, fc.subarray(VALUES), ({ text, holds }, given) => {
    const { tree } = parseRule(text)
    const all = conjunctionsOf(tree)
    const characters = all.flat().reduce((sum, { name, values }) => sum + name.length + values[0].length + 1, 0)
    const found = all.some(terms => terms.every(({ values, negated }) => given.includes(values[0]) !== negated))
    return found === holds(given) && sizeOf(tree).count === all.length && sizeOf(tree).characters === characters
  })
  t.doesNotThrow(() => fc.assert(property, RUNS))
})

t.test('any text has a tree or a problem', async t => {
  const piece = fc.constantFrom('Host(`a`)', 'Host', ...'()`"\\,!&\n', '&&', '||', '/*', '//', '...', '"\\U00110000"')
  const property = fc.property(fc.array(piece), pieces => {
    const { tree, problem } = parseRule(pieces.join(''))
    return Boolean(tree) !== Boolean(problem)
  })
  t.doesNotThrow(() => fc.assert(property, RUNS))
})

t.test("Go's own rules", async t => {
  const valid = ['Host(`a`)\n\n', 'Host(\n`a`,\n)', 'Host (`a`) // c', '!!Host("\\x61\\141\\u0061")', '(\nHost(`a`))']
  for (const text of valid) t.ok(parseRule(text).tree, JSON.stringify(text))
  const invalid = [
    '',
    'Host(a)',
    'Host()',
    'Host(`a`',
    'Host(`a)',
    'Host("a\\")',
    'Host("a\\.b")',
    'Host(`a`\n)',
    '(Host(`a`)\n)',
    'Host(`a`) & Path(`/`)',
    'Host(`a`)\n&& Path(`/`)',
    'Host(`a`) /* c',
  ]
  for (const text of invalid) t.ok(parseRule(text).problem, JSON.stringify(text))
})
