import { Ajv } from 'ajv'
import t from 'tap'
import { stringify } from 'yaml'
import { policyJsonSchema } from '../../src/input/policy-schema.js'
import { parsePolicy } from '../../src/input/policy.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { RULE } from './support.js'

function problemOf(policy) {
  try {
    parsePolicy('p.yaml', stringify(policy, { lineWidth: 0 }), builtInCatalogue)
    return 'loads'
  } catch (error) {
    return error.message
  }
}

const withRule = (expression, more = {}) => ({ customRules: [{ ...RULE, expression, ...more }] })

const REFUSED = [
  ['object.kind ==', 'syntax error at "=="'],
  ['objet.kind == ""', 'unknown variable "objet". Did you mean object?'],
  ['routes.all(r, s.tls)', 'unknown variable "s"'],
  ['routes.all(r, r.hosts == "")', 'unknown field "hosts". Did you mean host?'],
  ['routes.filter(r, r.tls).all(r, r.hots == "")', 'unknown field "hots"'],
  ['routes.map(r, r.backends).all(l, l[0].nam == "")', 'unknown field "nam"'],
  [
    'has(object.metadata.uid)',
    'unknown field "uid" in object.metadata. Known here: name, namespace, labels and annotations.',
  ],
  ['"uid" in object["metadata"]', 'unknown field "uid"'],
  ['has(object.status)', 'status is not available'],
  ['has(object.spec.hostnames)', 'unknown field "hostnames" in object.spec', { kinds: ['Ingress'] }],
  ['object.spec.clusterIP == "None"', 'clusterIP is not available: the API server fills it in'],
  ['object.spec.ports.all(p, has(p.nodePort))', 'nodePort is not available'],
  ['"a" in namespaceObject.metadata.annotations', 'annotations is not available'],
  ['"kubectl.kubernetes.io/last-applied-configuration" in object.metadata.annotations', 'kubectl adds it'],
  ['controller.startswith("a")', 'unknown function "startswith". Did you mean startsWith?'],
  ['"%s".format([1]) == ""', 'unknown function "format"'],
  ['controller.startsWith(1)', '"startsWith" cannot be applied to string and int'],
  ['object.metadata.labels.a == 1', '"==" cannot be applied to string and int'],
  ['controller && true', '"&&" cannot be applied to string and bool'],
  ['controller.matches("(")', '"(" is no valid RE2 pattern'],
  ['controller.matches("(?=a)")', 'is no valid RE2 pattern'],
  ['controller', 'it must be true or false, but is of type string'],
  ['routes.map(r, r.tls)', 'is of type list'],
  ['routes.all(object, true)', 'object is taken'],
  ['('.repeat(2000) + 'true' + ')'.repeat(2000), 'nested too deeply'],
]

const ACCEPTED = [
  'has(object.spec.hostnames) || has(object.spec.tls) || has(object.spec.ports)',
  'has(dyn(object.spec).ofNextRelease)',
  'object.metadata.labels.all(key, object.metadata.labels[key].size() < 9)',
  'routes.exists_one(r, r.backends.exists(b, b.port == 80 || b.port == "http"))',
  'int(object.metadata.labels.a) < 1.5 && duration("1s") > duration("1ms") && type(controller) == string',
  '(internetFacing ? ["a"] : []) + controller.split("-") == {"a": ["b"]}.a',
]

t.test('a custom rule is compiled at load', async t => {
  for (const [expression, cause, more] of REFUSED) {
    const problem = problemOf(withRule(expression, more))
    t.ok(problem.startsWith('p.yaml:4: customRules[0].expression: ') && problem.includes(cause), cause, { problem })
  }
  for (const expression of ACCEPTED) t.equal(problemOf(withRule(expression)), 'loads', expression)
  t.match(problemOf(withRule('true', { when: '1' })), /^p.yaml:5: customRules\[0\].when: it must be true or false/)
  t.match(problemOf(withRule('true', { kinds: ['HttpRoute'] })), /^p.yaml:6: .*Did you mean "HTTPRoute"/)
  t.match(problemOf(withRule('true', { id: 'tls-required' })), /^p.yaml:2: .*"tls-required" is built in/)
  t.match(problemOf(withRule('true', { id: 'My_Rule' })), /^p.yaml:2: .*lower-case words/)
  const [rule] = withRule('true').customRules
  t.match(problemOf({ customRules: [rule, { ...rule }] }), /^p.yaml:5: .*already the id of customRules\[0\]/)
})

t.test('the other keys of a policy know its custom rules', async t => {
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(policyJsonSchema(builtInCatalogue))
  for (const naming of [
    { rules: { own: 'off' } },
    { waivable: { own: true } },
    { overrides: [{ rules: { own: 'warn' } }] },
  ]) {
    t.equal(problemOf({ ...naming, ...withRule('true') }), 'loads')
    t.ok(isValid({ ...naming, ...withRule('true') }))
    t.match(problemOf(naming), /unknown rule "own"/)
    t.notOk(isValid(naming))
  }
  t.match(problemOf({ rules: { owm: 'off' }, ...withRule('true') }), /unknown rule "owm".*Did you mean "own"/)
})
