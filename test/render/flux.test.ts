import fc from 'fast-check'
import t from 'tap'
import type { Declared, Deployed } from '../../src/render/deployer.js'
import { envsubst } from '../../src/render/flux/envsubst.js'
import { fluxDeployers } from '../../src/render/flux/index.js'
import type { Mapping } from '../../src/render/sources.js'
import { checkout, deployed, ELSEWHERE, HERE } from '../support/deployers.js'

const { at, read } = checkout(fluxDeployers, {
  'apps/a.yaml': '',
  'component/kustomization.yaml': '',
  'chart/Chart.yaml': '',
  'chart/values.yaml': '',
  'chart/prod.yaml': '',
})

const ENCRYPTED = 'ENC[AES256_GCM,data:AA==,type:str]'
const base64 = (text: string): string => Buffer.from(text).toString('base64')
const cluster: Deployed[] = [
  deployed('GitRepository', 'here', { spec: { url: HERE } }),
  deployed('GitRepository', 'other', { spec: { url: ELSEWHERE } }),
  deployed('HelmRepository', 'charts', { spec: { url: 'oci://registry.example.com/charts/' } }, 'sources'),
  deployed('OCIRepository', 'web', { spec: { url: 'oci://registry.example.com/charts/web', ref: { tag: '1.2.3' } } }),
  deployed(
    'HelmChart',
    'web',
    { spec: { chart: 'web', version: '1.2.3', sourceRef: { kind: 'HelmRepository', name: 'charts' } } },
    'sources',
  ),
  deployed('ConfigMap', 'settings', { data: { A: 'map\n', B: 'map', 'values.yaml': 'a: 1', quoted: '"80"' } }),
  deployed('Secret', 'clear', { data: { A: base64('data') }, stringData: { B: 'string' } }),
  deployed('Secret', 'sops', { stringData: { A: ENCRYPTED }, data: { 'values.yaml': base64(`a: ${ENCRYPTED}`) } }),
  deployed('SealedSecret', 'sealed', { spec: { encryptedData: { A: 'AA==' } } }),
  deployed('ExternalSecret', 'external', {}),
]
const map = (name: string, more: Mapping = {}): Mapping => ({ kind: 'ConfigMap', name, ...more })
const secret = (name: string, more: Mapping = {}): Mapping => ({ kind: 'Secret', name, ...more })
const git = (name: string): Mapping => ({ kind: 'GitRepository', name })

const variables = new Map(Object.entries({ host: 'shop.example.com', UP: 'AB', empty: '', passed: '${SECRET}' }))
for (const [text, expected] of [
  ['${host} $host $${host} $$ } ${', 'shop.example.com $host ${host} $ } ${'],
  ['${empty:=a} ${empty:-b} ${empty=c} ${UP:=d} ${empty:=${UP}x}', 'a b c AB ABx'],
  ['${host^} ${host^^} ${UP,} ${UP,,} ${#UP}', 'Shop.example.com SHOP.EXAMPLE.COM aB ab 2'],
  ['${host:5} ${host:5:2} ${host:x}', 'example.com ex shop.example.com'],
  ['${host#*.} ${host##*.} ${host%.*} ${host%%.*} ${host#x}', 'example.com com shop.example shop shop.example.com'],
  ['${host/./-} ${host//./\\/} ${UP/#A/x} ${UP/%B/}', 'shop-example.com shop/example/com xB A'],
  ['${hidden} ${hidden:=a} ${hidden/./-} ${empty:=${hidden}}', '${hidden} ${hidden} ${hidden} ${hidden}'],
  ['${passed} ${passed:1}', '${SECRET} ${passed}'],
  ['${a[0]} ${}', '${a[0]} ${}'],
] as const)
  t.equal(
    envsubst(text, name => variables.get(name)),
    expected,
    text,
  )

const anyText = fc.string({ unit: fc.constantFrom(...'$ { } a : = / # % \\'.split(' ')) })
const escapes = fc.property(anyText, text => envsubst(text.split('$').join('$$'), () => 'x') === text)
t.doesNotThrow(() => fc.assert(escapes, { seed: 1, numRuns: 500 }), 'doubling each $ keeps any text')

function kustomization(spec: Mapping): Declared {
  return read(deployed('Kustomization', 'apps', { spec: { sourceRef: git('here'), path: './apps', ...spec } }), cluster)
}

function afterBuild(spec: Mapping, fields: Mapping): Mapping | undefined {
  return kustomization(spec).apps[0]?.postBuild?.(deployed('Service', 'shop', fields)).value
}

const patches = [{ patch: '[]', target: { kind: 'Ingress' } }]
t.match(
  kustomization({
    targetNamespace: 'web',
    patches,
    components: ['../component'],
    suspend: true,
    kubeConfig: { secretRef: { name: 'prod' } },
  }).apps,
  [
    {
      name: 'Kustomization ops/apps',
      destination: 'ops/prod',
      sources: [
        { folder: at('apps'), overlay: { fields: { namespace: 'web', patches, components: ['../component'] } } },
      ],
    },
  ],
)
t.equal(kustomization({ sourceRef: git('unseen') }).apps.length, 1, 'the path shows that the source is this repository')

for (const [postBuild, expected] of [
  [undefined, '${A}|${B}|${C:=c}'],
  [{ substitute: {} }, '${A}|${B}|${C:=c}'],
  [{ substitute: { A: 'a' } }, 'a||c'],
  [{ substituteFrom: [map('settings')], substitute: { B: 'own' } }, 'map|own|c'],
  [{ substituteFrom: [map('settings'), secret('clear')] }, 'data|string|c'],
  [{ substituteFrom: [map('settings'), secret('sops')] }, '${A}|map|c'],
  [{ substituteFrom: [secret('sealed')] }, '${A}||c'],
  [{ substituteFrom: [map('settings'), secret('absent', { optional: true })] }, 'map|map|${C}'],
] as const)
  t.equal(afterBuild({ postBuild }, { text: '${A}|${B}|${C:=c}' })?.['text'], expected, JSON.stringify(postBuild))

const postBuild = { substitute: { PORT: '80', ON: 'yes', LIST: '[a, b]', QUOTED: '"80"', STAR: '*.example.com' } }
const data = ['${PORT}', '${ON}', '${LIST}', '${QUOTED}', '${GONE}', '${STAR}', '*${PORT}', '${PORT}\n', { '${ON}': 1 }]
t.strictSame(afterBuild({ postBuild }, { data })?.['data'], [
  80,
  true,
  ['a', 'b'],
  '80',
  null,
  '*.example.com',
  '*80',
  '80\n',
  { yes: 1 },
])
const annotations = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' }
t.same(
  afterBuild(
    { postBuild, commonMetadata: { labels: { a: 'new' } } },
    { metadata: { annotations, labels: { a: 'old', b: '${PORT}' } } },
  ),
  {
    kind: 'Service',
    metadata: { annotations, labels: { a: 'new', b: '${PORT}' } },
  },
)

const local = (more: Mapping = {}): Mapping => ({
  chart: { spec: { chart: './chart', sourceRef: git('here'), ...more } },
})
const fromRepository = (more: Mapping = {}): Mapping =>
  local({
    chart: 'web',
    version: '1.2.3',
    sourceRef: { kind: 'HelmRepository', name: 'charts', namespace: 'sources' },
    ...more,
  })

function helmRelease(spec: Mapping): Declared {
  return read(deployed('HelmRelease', 'shop', { spec }), cluster)
}

for (const spec of [
  fromRepository(),
  { chartRef: { kind: 'OCIRepository', name: 'web' } },
  { chartRef: { kind: 'HelmChart', name: 'web', namespace: 'sources' } },
])
  t.match(helmRelease(spec).apps[0]?.sources, [
    { chart: { repository: /^oci:\/\/registry.example.com\/charts$/, name: 'web', version: '1.2.3' } },
  ])

for (const [spec, release, namespace] of [
  [{}, /^shop$/, 'ops'],
  [{ targetNamespace: 'web' }, /^web-shop$/, 'web'],
  [{ targetNamespace: 'web', releaseName: 'own' }, /^own$/, 'web'],
  [{ targetNamespace: 'a'.repeat(50) }, /^a{40}-[\da-f]{12}$/, 'a'.repeat(50)],
] as const)
  t.match(helmRelease({ ...local(), ...spec }).apps, [
    { namespace, sources: [{ chart: at('chart'), release, namespace }] },
  ])

const [source] =
  helmRelease({
    ...local({ valuesFiles: ['./chart/values.yaml', 'chart/prod.yaml'] }),
    values: { b: 2 },
    valuesFrom: [
      map('settings'),
      map('settings', { valuesKey: 'quoted', targetPath: 'port' }),
      secret('clear', { valuesKey: 'B', targetPath: 'name' }),
      secret('clear', { optional: true }),
      secret('absent', { optional: true }),
    ],
  }).apps[0]?.sources ?? []
t.same(source?.type === 'chart' && source.values, [
  { file: at('chart/values.yaml') },
  { file: at('chart/prod.yaml') },
  { data: { a: 1 } },
  { set: 'port', value: '80', as: 'string' },
  { set: 'name', value: 'string', as: 'guessed' },
  { data: { b: 2 } },
])

for (const [{ apps, omissions }, reason] of [
  [kustomization({ sourceRef: git('other') }), /another git repository/],
  [kustomization({ sourceRef: git('unseen'), path: './' }), /another git repository/],
  [kustomization({ sourceRef: { kind: 'Bucket', name: 'here' } }), /bucket or an artifact/],
  [kustomization({ path: '../' }), /not in this checkout/],
  [kustomization({ postBuild: { substitute: { A: 1 } } }), /spec\.postBuild\.substitute\.A: expected string/],
  [helmRelease({}), /spec\.chart: it is missing/],
  [helmRelease({ ...local(), postRenderers: [{}] }), /postRenderers/],
  [helmRelease({ ...local(), values: { a: ENCRYPTED } }), /encrypted/],
  [helmRelease({ ...local(), valuesFrom: [map('absent')] }), /not in the repository/],
  [helmRelease({ ...local(), valuesFrom: [secret('sops', { optional: true })] }), /encrypted/],
  [helmRelease({ ...local(), valuesFrom: [secret('external', { optional: true })] }), /not in the repository/],
  [
    helmRelease(local({ valuesFiles: ['chart/values.yaml', '../gone.yaml'] })),
    /values file that is not in this checkout/,
  ],
  [helmRelease(local({ valuesFiles: ['chart/prod.yaml'] })), /valuesFiles/],
  [helmRelease(fromRepository({ valuesFiles: ['prod.yaml'] })), /valuesFiles/],
  [helmRelease({ chartRef: { kind: 'OCIRepository', name: 'absent' } }), /source that was not found/],
] as const)
  t.match([apps.length, omissions], [0, [{ reason, path: 'app.yaml' }]], String(reason))
