import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { argoDeployers } from '../../src/render/argo/index.js'
import type { Declared } from '../../src/render/deployer.js'
import type { Mapping, Source } from '../../src/render/sources.js'
import { checkout, deployed, ELSEWHERE, HERE } from '../support/deployers.js'
import { folderWith } from '../support/folder.js'

const { at, read } = checkout(argoDeployers, {
  'chart/Chart.yaml': '',
  'chart/shop.yaml': '',
  'env/a.yaml': '',
  'env/b.yaml': '',
  'overlay/kustomization.yaml': '',
  'overlay/Chart.yaml': '',
  'component/kustomization.yaml': '',
  'plain/a.yaml': '',
  'plain/README.md': '',
  'plain/skipped.yaml': '# +argocd:skip-file-rendering',
  'plain/deep/b.json': '',
  'plain/deep/er/c.yml': '',
  'mixed/a.yaml': '',
  'mixed/b.jsonnet': '',
  'updated/Chart.yaml': '',
  'updated/.argocd-source.yaml': 'helm: {releaseName: all, namespace: moved}\npath: plain',
  'updated/.argocd-source-shop.yaml': 'helm: {releaseName: own}',
})
const outside = folderWith({ 'values.yaml': '' })
symlinkSync(outside, at('link'))

function application(spec: Mapping): Declared {
  return read(deployed('Application', 'shop', { spec: { destination: { namespace: 'web' }, ...spec } }))
}

function from(path: string, options: Mapping = {}): Mapping {
  return { source: { repoURL: HERE, path, ...options } }
}

function sourceOf(spec: Mapping): Source | undefined {
  const { apps, omissions } = application(spec)
  t.same(omissions, [])
  return apps[0]?.sources[0]
}

function valuesOf(spec: Mapping): unknown {
  const source = sourceOf(spec)
  return source?.type === 'chart' && source.values
}

for (const [spec, type] of [
  [from('chart'), 'chart'],
  [from('overlay'), 'kustomization'],
  [from('plain'), 'files'],
  [from('overlay', { helm: { releaseName: 'x' } }), 'chart'],
  [from('overlay', { directory: { recurse: true } }), 'files'],
  [from('overlay', { directory: { recurse: false, jsonnet: {} }, helm: {} }), 'kustomization'],
  [{ sourceHydrator: { drySource: { repoURL: HERE, path: 'chart' } }, ...from('plain') }, 'chart'],
] as const)
  t.equal(sourceOf(spec)?.type, type, JSON.stringify(spec))

for (const [destination, cluster] of [
  [{ server: 'https://kubernetes.default.svc' }, undefined],
  [{ name: 'in-cluster' }, undefined],
  [{ name: 'prod' }, 'prod'],
  [{ server: 'https://prod.example.com/' }, 'https://prod.example.com'],
] as const)
  t.same(
    application({ ...from('plain'), destination }).apps.map(app => [app.name, app.destination]),
    [['Application ops/shop', cluster]],
  )

t.match(sourceOf(from('chart')), { chart: at('chart'), release: 'shop', namespace: 'web' })
t.match(sourceOf(from('updated')), { chart: at('updated'), release: 'own', namespace: 'moved' }, 'override files')

for (const [helm, values] of [
  [{ valueFiles: ['$ARGOCD_APP_NAME.yaml', '/env/a.yaml', '../env/b.yaml'] }, ['chart/shop', 'env/a', 'env/b']],
  [{ valueFiles: ['/env/*.yaml', '/env/a.yaml'] }, ['env/b', 'env/a']],
  [{ valueFiles: ['/**/b.yaml'] }, ['env/b']],
  [{ valueFiles: ['gone.yaml', 'gone-*.yaml', 'shop.yaml'], ignoreMissingValueFiles: true }, ['chart/shop']],
] as const)
  t.same(
    valuesOf(from('chart', { helm })),
    values.map(file => ({ file: at(`${file}.yaml`) })),
  )

t.same(valuesOf(from('chart', { helm: { values: 'a: yes' } })), [{ data: { a: true } }])
t.same(
  valuesOf(
    from('chart', {
      helm: {
        values: 'a: 1',
        valuesObject: { b: 2 },
        parameters: [
          { name: 'host', value: '${ARGOCD_APP_NAME}.$ARGOCD_APP_NAMESPACE$OTHER$$' },
          { name: 'tag', value: '1', forceString: true },
        ],
        fileParameters: [{ name: 'text', path: 'shop.yaml' }],
      },
    }),
  ),
  [
    { data: { b: 2 } },
    { set: 'host', value: 'shop.web$', as: 'guessed' },
    { set: 'tag', value: '1', as: 'string' },
    { set: 'text', value: at('chart/shop.yaml'), as: 'file' },
  ],
)

for (const [source, repository] of [
  [{ repoURL: 'https://charts.example.com/', chart: 'web' }, 'https://charts.example.com'],
  [{ repoURL: 'registry.example.com/charts', chart: 'web' }, 'oci://registry.example.com/charts'],
  [{ repoURL: 'oci://registry.example.com/charts/web', path: '.', helm: {} }, 'oci://registry.example.com/charts'],
] as const)
  t.match(sourceOf({ source: { ...source, targetRevision: '1.*' } }), {
    chart: { repository, name: 'web', version: '1.*' },
  })

function remote(valueFiles: string[], repoURL = HERE): Mapping {
  const helm = { valueFiles, ignoreMissingValueFiles: true }
  return {
    sources: [
      { repoURL: 'https://charts.example.com', chart: 'web', helm },
      { repoURL, ref: 'values' },
    ],
  }
}
t.same(valuesOf(remote(['values.yaml', '$values/env/a.yaml'])), [{ file: at('env/a.yaml') }])
t.equal(application(remote([])).apps[0]?.sources.length, 1, 'a ref gives no manifests')

const overlay = sourceOf(
  from('overlay', {
    kustomize: {
      namespace: 'web',
      images: ['web:2', 'old=registry.example.com:5000/new@sha256:ab'],
      components: ['../component', '../gone'],
      ignoreMissingComponents: true,
      commonLabels: { app: '$ARGOCD_APP_NAME' },
      commonAnnotations: { note: '$kept' },
    },
  }),
)
const laid = overlay?.type === 'kustomization' ? overlay.overlay : undefined
t.same(laid?.fields, {
  namespace: 'web',
  images: [
    { name: 'web', newTag: '2' },
    { name: 'old', newName: 'registry.example.com:5000/new', digest: 'sha256:ab' },
  ],
  components: ['../component'],
  labels: [{ pairs: { app: 'shop' }, includeSelectors: true, includeTemplates: false }],
  commonAnnotations: { note: '$kept' },
})
t.match(laid?.locate(['images', '0']).source, 'web:2')

for (const [directory, files] of [
  [{}, ['a.yaml']],
  [{ recurse: true }, ['a.yaml', 'deep/b.json', 'deep/er/c.yml']],
  [{ recurse: true, include: '*.yml' }, ['deep/er/c.yml']],
  [{ recurse: true, exclude: 'deep/*' }, ['a.yaml']],
  [{ recurse: true, exclude: '{a.yaml,*.json}' }, ['deep/er/c.yml']],
] as const)
  t.same(sourceOf(from('plain', { directory })), { type: 'files', files: files.map(file => at(`plain/${file}`)) })

t.match(application(from('mixed')), {
  apps: [{ sources: [{ files: [at('mixed/a.yaml')] }] }],
  omissions: [{ reason: /Jsonnet/ }],
})
t.match(application({ sources: [from('plain')['source'], { repoURL: ELSEWHERE, path: 'plain' }] }), {
  apps: [{ sources: [{ type: 'files' }] }],
  omissions: [{ reason: /another git repository/ }],
})

for (const [spec, reason] of [
  [from('plain', { plugin: {} }), /plugin/],
  [from('plain', { repoURL: ELSEWHERE }), /another git repository/],
  [from('gone'), /folder that is not in this checkout/],
  [from('..'), /folder that is not in this checkout/],
  [from('link'), /folder that is not in this checkout/],
  [from('chart', { helm: { valueFiles: ['gone.yaml'] } }), /values file that is not in this checkout/],
  [from('chart', { helm: { valueFiles: ['/link/values.yaml'] } }), /values file/],
  [from('chart', { helm: { valueFiles: ['/link/*.yaml'] } }), /values file/],
  [
    from('chart', { helm: { fileParameters: [{ name: 'a', path: join('../../../../..', outside, 'values.yaml') }] } }),
    /values file/,
  ],
  [from('chart', { helm: { valueFiles: ['secrets://shop.yaml'], ignoreMissingValueFiles: true } }), /from a URL/],
  [from('chart', { helm: { valueFiles: ['$typo/env/a.yaml'] } }), /ref of no source/],
  [remote(['$values/env/a.yaml'], ELSEWHERE), /values from another git repository/],
  [remote(['values-prod.yaml']), /inside a remote chart/],
  [from('chart', { helm: { values: 'a: [' } }), /helm\.values:1: bad syntax/],
  [from('chart', { helm: { valueFiles: 'shop.yaml' } }), /spec\.source\.helm\.valueFiles: expected array/],
  [from('chart', { helm: { releaseName: 'a' }, kustomize: { namespace: 'a' } }), /cannot have helm options too/],
  [from('overlay', { kustomize: { components: ['../link'] } }), /component/],
  [from('plain', { directory: { include: '*a'.repeat(30) } }), /too complex/],
  [{}, /spec\.source: it is missing/],
] as const) {
  const { apps, omissions } = application(spec)
  t.match([apps.length, omissions.length, omissions[0]], [0, 1, { reason, path: 'app.yaml' }], JSON.stringify(spec))
}
