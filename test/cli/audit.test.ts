import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { ingress, ingressClass, service } from '../../src/toolkit/examples.js'
import { folderWith } from '../support/folder.js'
import { cli } from '../support/process.js'
import { toYaml } from '../support/review.js'

const release = { annotations: { 'meta.helm.sh/release-name': 'shop' } }
const nginx = (key, month, options = {}) =>
  ingress(key, { className: 'nginx', metadata: { creationTimestamp: `2025-0${month}-01T00:00:00Z` }, ...options })
const cwd = folderWith({
  'state.yaml': toYaml([
    ingressClass('nginx', 'k8s.io/ingress-nginx'),
    service('a/web'),
    service('b/web'),
    nginx('b/holder', 1),
    nginx('a/loser', 2),
    nginx('a/old', 3, { path: '/r', ...release }),
    nginx('a/renamed', 4, { path: '/r', ...release }),
    nginx('c/dangling', 5, { path: '/c' }),
    nginx('c/waived', 6, { path: '/d', annotations: { 'ingress-guard/ignore': 'backend-service-missing' } }),
  ]),
  'new.yaml': toYaml([ingress('b/new', { className: 'nginx' })]),
  'audit.yaml': 'mode: audit\nrules: {backend-service-missing: off}\n',
  'lenient.yaml': 'mode: warn\noverrides: [{namespaces: [b], mode: audit}]',
  'strict.yaml': 'overrides: [{namespaces: [b], mode: enforce}]',
  'excepted.yaml': 'mode: warn\noverrides: [{namespaces: [b], rules: {duplicate-route: warn}}]',
  'bad.yaml': 'mode: warn\nrules:\n  duplicate-rout: off\nhost: []\n',
})
const run = (...args) => cli([...args, '--state', 'state.yaml'], { cwd })
const found = async (...args) =>
  JSON.parse((await run('audit', '--format=json', ...args)).stdout).findings.map(
    ({ severity, object }) => `${severity} ${object.name}`,
  )

t.test('text: by namespace, with the parties and a summary by rule', async t => {
  const { code, stdout, stderr } = await run('audit')
  t.strictSame({ code, stderr }, { code: 1, stderr: '' })
  t.match(
    stdout,
    /^Namespace a\n {2}deny \[duplicate-route\] Ingress a\/loser \(loses traffic\)\n.*\n {4}Holder: b\/holder. Loser: a\/loser.\n[^]*\nNamespace c\n/,
  )
  t.match(stdout, /\nduplicate-route +2 +0 +1\nbackend-service-missing +0 +1 +1\n/)
  t.match(stdout, '2 denials and 1 warning in 6 Ingresses and 2 Services. 1 more is waived.')
})

t.test('filters, and full severity under any mode', async t => {
  t.strictSame(await found('--policy=audit.yaml'), ['deny loser', 'deny renamed'])
  t.strictSame(await found('--rule=backend-service-missing'), ['warn dangling'])
  t.match(JSON.parse((await run('audit', '-n', 'a', '--format=json')).stdout).findings[0], {
    conflict: { holder: { name: 'holder' }, loser: { name: 'loser' } },
  })
  t.strictSame(await found('-n', 'b'), [], 'the rightful holder is not blamed')
  t.match(await run('audit', '--rule=duplicate-rout'), { code: 2, stderr: /Did you mean duplicate-route/ })
})

t.test('every command takes the policy', async t => {
  t.match(await run('check', 'new.yaml', '--policy=audit.yaml'), { code: 0, stdout: /warn \[duplicate-route\]/ })
  t.notMatch(
    (await run('explain', 'ingress/dangling', '-n', 'c', '--policy=audit.yaml')).stdout,
    'backend-service-missing',
  )
  t.match(await run('audit', '--policy=bad.yaml'), {
    code: 2,
    stdout: /^$/,
    stderr: /^bad.yaml:3: .*"duplicate-route"\?\nbad.yaml:4: .*"hosts"\?\n$/,
  })
})

t.test('check --mode outranks the policy and its overrides, but not what they say about a rule', async t => {
  const rows = [
    ['lenient.yaml', 'enforce', 1, /deny \[duplicate-route\]/],
    ['strict.yaml', 'warn', 0, /denied once the policy enforces/],
    ['excepted.yaml', 'enforce', 0, /warn \[duplicate-route\]/],
  ]
  for (const [policy, mode, code, stdout] of rows)
    t.match(await run('check', 'new.yaml', `--policy=${policy}`, `--mode=${mode}`), { code, stdout })
})

t.test('the flags of a report reach it, and its files', async t => {
  const flags = ['--group-by=rule', '--severity=deny', '-n', 'a,c,zzz', '--also=markdown=team.md']
  t.match(await run('audit', ...flags), {
    code: 1,
    stdout: /^Rule duplicate-route\n[^]*Filtered out: 1 warning\.\n$/,
    stderr: /^warning: --namespace "zzz" matches no namespace\.\n$/,
  })
  t.match(readFileSync(join(cwd, 'team.md'), 'utf8'), '## Rule `duplicate-route`')
  t.match(await run('audit', '--group-by=label:'), { code: 2, stderr: /Use namespace, rule or label:KEY/ })
  t.match(await run('audit', '--installed-policy'), { code: 2, stderr: /cannot be used with option '--state/ })
})
