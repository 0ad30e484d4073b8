import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import t from 'tap'
import { parse } from 'yaml'
import { ingress, service } from '../../src/toolkit/examples.js'
import { checkIn, treeWith, type Files } from '../support/repository.js'
import { check, toYaml, verdicts } from '../support/review.js'

const tree = (name: string) => resolve('test/inputs/trees', name)
const site = (key: string, options = {}) => ingress(key, { className: 'nginx', ...options })
const allowing = (key: string, ranges: string, host = 'shop.example.com') =>
  site(key, { host, annotations: { 'nginx.ingress.kubernetes.io/whitelist-source-range': ranges } })
const web = (port: number) => service('a/web', { ports: [{ name: 'http', port }] })

t.test('a fault in one environment is found, whichever comes last', async t => {
  for (const paths of [['.'], ['prod', 'staging'], ['staging', 'prod']]) {
    const { found, reviewed } = await checkIn(tree('same-name-in-two-environments'), { paths })
    t.match(found, [/^deny \S+ prod\/ingress.yaml$/])
    t.strictSame([found.length, reviewed.length], [1, 2])
  }
})

const COPIES: [string, Files, string[]][] = [
  [
    'each Ingress meets the Service of its own folder',
    {
      'prod/in.yaml': [site('a/shop', { port: 80 })],
      'prod/svc.yaml': [web(80)],
      'test/in.yaml': [site('a/shop', { port: 81 })],
      'test/svc.yaml': [web(81)],
    },
    [],
  ],
  [
    'the Service of another environment does not hide a fault',
    {
      'prod/in.yaml': [site('a/shop')],
      'prod/svc.yaml': [web(81)],
      'test/in.yaml': [site('a/shop')],
      'test/svc.yaml': [web(80)],
    },
    ['warn backend-port-missing prod/in.yaml'],
  ],
  [
    'folders of one name belong together',
    {
      'routes/prod/in.yaml': [site('a/shop', { port: 80 })],
      'routes/test/in.yaml': [site('a/shop', { port: 81 })],
      'services/prod/svc.yaml': [web(80)],
      'services/test/svc.yaml': [web(81)],
    },
    [],
  ],
  [
    'of copies that are equally near, the names of the files decide',
    { 'common/in.yaml': [site('a/shop')], 'prod/svc.yaml': [web(80)], 'test/svc.yaml': [web(81)] },
    ['warn backend-port-missing common/in.yaml'],
  ],
  [
    'a copy in the same file is reviewed too',
    { 'all.yaml': [allowing('a/shop', '10.0.0.0/33'), allowing('a/shop', '10.0.0.0/8')] },
    ['deny nginx-invalid-value all.yaml'],
  ],
]

for (const [name, files, want] of COPIES)
  t.test(name, async t => {
    const [folder, paths] = [treeWith(files), Object.keys(files)]
    for (const order of [paths, paths.toReversed()]) t.strictSame((await checkIn(folder, { paths: order })).found, want)
  })

t.test('a conflict with one copy is found in any order', async t => {
  const folder = treeWith({
    'other/in.yaml': [site('b/rival')],
    'prod/in.yaml': [site('a/shop')],
    'test/in.yaml': [site('a/shop', { host: 'test.example.com' })],
  })
  for (const paths of [
    ['other', 'prod', 'test'],
    ['test', 'prod', 'other'],
  ]) {
    const { findings } = await checkIn(folder, { paths })
    t.strictSame(verdicts(findings), ['deny duplicate-route'])
    t.strictSame([findings[0].position?.file, findings[0].otherPosition?.file].sort(), [
      'other/in.yaml',
      'prod/in.yaml',
    ])
  }
})

t.test('a conflict between folders may be one between clusters', async t => {
  const apart = await checkIn(tree('two-clusters-one-host'))
  t.strictSame(verdicts(apart.findings), ['deny duplicate-route'])
  t.match(apart.said, /different clusters.* targets in \.ingress-guard\.yaml/)

  const together = await checkIn(treeWith({ 'a.yaml': [site('a/shop')], 'b.yaml': [site('b/shop')] }))
  t.strictSame(verdicts(together.findings), ['deny duplicate-route'])
  t.notMatch(together.said, /different clusters/)

  const files = { 'east/a.yaml': [site('a/shop')], 'west/b.yaml': [site('b/shop')] }
  const withTargets = (targets: string) => checkIn(treeWith({ ...files, '.ingress-guard.yaml': `targets: ${targets}` }))
  t.strictSame((await withTargets('{east: {paths: [east]}, west: {paths: [west]}}')).found, [])
  const joined = await withTargets('{all: {paths: [east, west]}}')
  t.strictSame(verdicts(joined.findings), ['deny duplicate-route'])
  t.notMatch(joined.said, /different clusters/)
})

for (const [name, variables] of [
  ['envsubst-bare-variable', ['$OFFICE_CIDRS']],
  ['flux-braced-variable', ['${DOMAIN}', '${OFFICE_CIDRS}']],
] as const)
  t.test(`${name} warns in files, and is denied at admission`, async t => {
    const { found, said } = await checkIn(tree(name))
    t.strictSame(
      found,
      variables.map(() => 'warn placeholder-value ingress.yaml'),
    )
    for (const variable of variables) t.ok(said.includes(variable), variable)
    const object = parse(readFileSync(`${tree(name)}/ingress.yaml`, 'utf8'))
    t.ok(check([object]).some(({ severity }) => severity === 'deny'))
  })

const VARIABLES: [string, object[], string[]][] = [
  [
    'one variable in several objects is said once',
    [allowing('a/one', '$OFFICE', 'one.example.com'), allowing('a/two', '${OFFICE}', 'two.example.com')],
    ['warn placeholder-value'],
  ],
  [
    'a variable is said once, whichever others stand beside it',
    [allowing('a/one', '$OFFICE,$VPN', 'one.example.com'), allowing('a/two', '$VPN', 'two.example.com')],
    ['warn placeholder-value', 'warn placeholder-value'],
  ],
  [
    'a bad item beside a variable is denied',
    [allowing('a/shop', '$OFFICE,10.0.0.0/33')],
    ['deny nginx-invalid-value', 'warn placeholder-value'],
  ],
  [
    'a variable excuses no other field',
    [allowing('a/shop', '10.0.0.0/33', 'shop.${DOMAIN}')],
    ['deny nginx-invalid-value', 'warn placeholder-value'],
  ],
  [
    'one text is one host',
    [site('a/shop', { host: 'shop.${DOMAIN}' }), site('b/shop', { host: 'shop.${DOMAIN}' })],
    ['deny duplicate-route', 'warn placeholder-value'],
  ],
  [
    "nginx's own variables are not named",
    [site('a/shop', { annotations: { 'nginx.ingress.kubernetes.io/upstream-hash-by': '$request_uri${host}' } })],
    [],
  ],
]

for (const [name, manifests, want] of VARIABLES)
  t.test(name, async t => {
    const { findings, said } = await checkIn(treeWith({ 'all.yaml': manifests }))
    t.strictSame(verdicts(findings).sort(), want, said || 'silence')
    const named = findings.flatMap(
      ({ rule, message }) => (rule === 'placeholder-value' && message.match(/[A-Z]{3,}/g)) || [],
    )
    t.strictSame(named, [...new Set(named)])
  })

const SERVICE = toYaml([service('a/web', { type: 'NodePort' })])
const ROUTE = toYaml([site('a/shop', { port: 8080 })])
const annotated = (key: string, value: string) => toYaml([site('a/shop', { annotations: { [key]: value } })])
const ranges = (value: string) => toYaml([allowing('a/shop', value)])

const FIELDS: [variable: string, manifest: string][] = [
  ...[
    '$X',
    '${X}',
    '${X:=10.0.0.0/8}',
    '${X:-}',
    '${X/a/b}',
    '$(X)',
    '$_X',
    '$office',
    '${office}',
    '${var.office}',
  ].map((variable): [string, string] => [variable, ranges(variable)]),
  ['${NAME}', ROUTE.replace('name: shop', 'name: ${NAME}')],
  ['$NS', ROUTE.replace('namespace: a', 'namespace: $NS')],
  ['${CLASS:=nginx}', ROUTE.replace('nginx', '${CLASS:=nginx}')],
  ['${domain}', ROUTE.replace('example.com', '${domain}')],
  ['${BASE}', ROUTE.replace('path: /', 'path: ${BASE}')],
  ['${TYPE}', ROUTE.replace('Prefix', '${TYPE}')],
  ['$BACKEND', ROUTE.replace('name: web', 'name: $BACKEND')],
  ['${PORT}', ROUTE.replace('8080', '${PORT}')],
  ['$TYPE', SERVICE.replace('NodePort', '$TYPE')],
  ['${PORT:=80}', SERVICE.replace('port: 80', 'port: ${PORT:=80}')],
]

t.test('a variable in any field gets one warning at its line, and no error', async t => {
  for (const [variable, manifest] of FIELDS)
    for (const paths of [['.'], ['a.yaml']]) {
      const { found, errors, findings } = await checkIn(treeWith({ 'a.yaml': manifest }), { paths })
      t.strictSame({ found, errors }, { found: ['warn placeholder-value a.yaml'], errors: [] }, variable)
      t.ok(findings[0].message.includes(variable) && findings[0].position?.source.includes(variable), variable)
    }
})

t.test('a variable that breaks a flow map is named as not reviewed', async t => {
  const text = 'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: ${PORT}}]}\n'
  const { errors, notReviewed } = await checkIn(treeWith({ 'a.yaml': text }), { paths: ['a.yaml'] })
  t.strictSame(errors, [])
  t.match(notReviewed, [{ reason: '${PORT} is an unfilled variable', paths: ['a.yaml'] }])
})

t.test('what only looks like a variable', async t => {
  const rows: [manifest: string, want: string[]][] = [
    [annotated('example.com/note', 'costs $USD 5'), []],
    [annotated('nginx.ingress.kubernetes.io/upstream-hash-by', '$tenant'), []],
    [ranges('$remote_addr'), ['deny nginx-invalid-value']],
    [ranges('$${ESCAPED}'), ['deny nginx-invalid-value']],
    [readFileSync(`${tree('argo-plugin-placeholder')}/ingress.yaml`, 'utf8'), ['deny nginx-invalid-value']],
  ]
  for (const [manifest, want] of rows)
    t.strictSame(verdicts((await checkIn(treeWith({ 'a.yaml': manifest }))).findings), want)
})
