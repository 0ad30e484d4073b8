import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { parseAllDocuments } from 'yaml'
import { readDocuments } from '../../src/input/documents.js'
import { checkout, component, ingress, kustomization, service, yaml } from '../support/kustomize.js'
import { findTool, needsOnly } from '../support/tools.js'

const rule = (host, path = '/') => ({
  host,
  http: { paths: [{ path, pathType: 'Prefix', backend: { service: { name: 'web', port: { number: 80 } } } }] },
})
const annotated = (name, key, value = key) => ingress(name, {}, { annotations: { [key]: value } })
const operation = (op, path, value = undefined) => ({ op, path, value })
const onIngress = (name, ...operations) => ({ target: { kind: 'Ingress', name }, patch: yaml(operations) })
const copy = (name, ...fieldPaths) => ({
  source: { kind: 'ConfigMap', name: 'settings', fieldPath: 'data.host' },
  targets: [{ select: { kind: 'Ingress', name }, fieldPaths, options: { create: true } }],
})
const builtIn = (kind, fields, metadata = {}) => ({
  apiVersion: 'builtin',
  kind,
  metadata: { name: 'it', ...metadata },
  ...fields,
})

const FILES = {
  base: kustomization(
    { resources: ['all.yaml', 'list.yaml'] },
    {
      'all.yaml': yaml(
        ingress('admin', { rules: [rule('gone.test'), rule('kept.test')] }),
        ingress(
          'web',
          { rules: [rule('one.test', '/one'), rule('two.test', '/two')] },
          { annotations: { own: 'base', both: 'base' } },
        ),
        service('web', { selector: { app: 'web' }, ports: [{ name: 'http', port: 80 }] }),
      ),
      'list.yaml': yaml({ apiVersion: 'v1', kind: 'List', items: [service('first'), service('second')] }),
    },
  ),
  tls: component(
    { patches: [{ path: 'tls.yaml' }] },
    { 'tls.yaml': yaml(ingress('web', { tls: [{ secretName: 'cert' }] }, { annotations: { both: 'component' } })) },
  ),
  team: kustomization(
    {
      resources: ['../base'],
      components: ['../tls'],
      namePrefix: 'team-',
      namespace: 'team',
      labels: [{ pairs: { app: 'web' } }],
      commonAnnotations: { common: 'team' },
      patchesStrategicMerge: ['merge.yaml', yaml(annotated('web', 'old-inline'))],
      patches: [onIngress('admin', operation('remove', '/spec/rules/0'))],
      patchesJson6902: [
        { target: { group: 'networking.k8s.io', version: 'v1', kind: 'Ingress', name: 'web' }, path: 'json.yaml' },
      ],
    },
    {
      'merge.yaml': yaml(
        annotated('admin', 'both', 'merge'),
        annotated('web', 'both', 'merge'),
        service('web', { ports: [{ name: 'https', port: 443 }] }),
      ),
      'json.yaml': yaml([
        operation('replace', '/spec/rules/1/host', 'json.test'),
        operation('add', '/metadata/annotations/a~1b', 'slash'),
      ]),
    },
  ),
  prod: kustomization(
    {
      resources: ['../team'],
      nameSuffix: '-prod',
      namespace: 'prod',
      configMapGenerator: [{ name: 'settings', literals: ['host=copied.test'] }],
      patches: [
        onIngress('team-web', operation('add', '/spec/rules/0', rule('front.test', '/front'))),
        { patch: yaml(ingress('team-web', { ingressClassName: 'inline' }, { namespace: 'team' })) },
      ],
      replacements: [copy('web', 'spec.tls.0.hosts.0'), { path: 'copies.yaml' }],
      transformers: ['notes.yaml'],
    },
    {
      'copies.yaml': yaml([copy('admin', 'metadata.annotations.[example.com/host]')]),
      'notes.yaml': yaml(
        builtIn('AnnotationsTransformer', {
          annotations: { noted: 'here' },
          fieldSpecs: [{ path: 'metadata/annotations', create: true }],
        }),
      ),
    },
  ),
  renamed: kustomization(
    {
      resources: ['../base'],
      patches: [
        { target: { kind: 'Ingress', name: 'web' }, path: 'name.yaml', options: { allowNameChange: true } },
        onIngress('shop', operation('replace', '/spec/rules/0/host', 'shop.test')),
        onIngress('shop', operation('add', '/spec/rules/0', rule('brief.test')), operation('remove', '/spec/rules/0')),
        onIngress('admin', operation('replace', '/metadata/annotations', { only: 'this' })),
      ],
    },
    { 'name.yaml': yaml(ingress('shop')) },
  ),
  twice: kustomization(
    { resources: ['a', 'b'], buildMetadata: ['originAnnotations'] },
    Object.fromEntries(
      ['a', 'b'].map(name => [
        name,
        kustomization({ resources: ['../../base'], namespace: name, commonAnnotations: { same: 'value' } }),
      ]),
    ),
  ),
}

/** Each row is an object, a field, and the file and text of the line that gave the value. */
function checkPlaces(t, { short }, { objects }, rows) {
  for (const [object, field, file, text] of rows) {
    const found = objects.find(({ value: { kind, metadata } }) =>
      [kind, metadata.namespace].map(part => `${part}/${metadata.name}`).includes(object),
    )
    const position = found.locate(field.split(' ').filter(Boolean))
    const line = readFileSync(position.file, 'utf8').split('\n')[position.line - 1]
    t.strictSame([short(position.file), line.trim(), position.source], [file, text, line], `${object} ${field}`)
  }
}

for (const tool of ['kustomize', 'kubectl'])
  t.test(`with ${tool} alone, a field points at the line that gave its value`, needsOnly(tool), async t => {
    const repository = checkout(t, FILES, { tools: [tool] })
    const [web, admin, svc] = ['Ingress/team-web-prod', 'Ingress/team-admin-prod', 'Service/team-web-prod']
    checkPlaces(t, repository, await repository.build('prod'), [
      [web, 'metadata name', 'base/all.yaml', 'name: web'],
      [web, 'metadata namespace', 'prod/kustomization.yaml', 'namespace: prod'],
      [web, 'metadata annotations own', 'base/all.yaml', 'own: base'],
      [web, 'metadata annotations absent', 'base/all.yaml', 'annotations:'],
      [web, 'metadata annotations both', 'team/merge.yaml', 'both: merge'],
      [web, 'metadata annotations old-inline', 'team/kustomization.yaml', 'old-inline: old-inline'],
      [web, 'metadata annotations common', 'team/kustomization.yaml', 'common: team'],
      [web, 'metadata annotations a/b', 'team/json.yaml', 'value: slash'],
      [web, 'metadata annotations noted', 'prod/notes.yaml', 'noted: here'],
      [web, 'spec ingressClassName', 'prod/kustomization.yaml', 'ingressClassName: inline'],
      [web, 'spec tls 0 secretName', 'tls/tls.yaml', '- secretName: cert'],
      [web, 'spec tls 0 hosts 0', 'prod/kustomization.yaml', '- spec.tls.0.hosts.0'],
      [web, 'spec rules 0 host', 'prod/kustomization.yaml', 'host: front.test'],
      [web, 'spec rules 1 host', 'base/all.yaml', '- host: one.test'],
      [web, 'spec rules 2 host', 'team/json.yaml', 'value: json.test'],
      [web, 'spec rules 2', 'team/json.yaml', 'value: json.test'],
      [web, 'spec rules 2 absent', 'base/all.yaml', '- host: two.test'],
      [web, 'spec rules 1', 'base/all.yaml', '- host: one.test'],
      [web, 'spec rules 2 http paths 0 path', 'base/all.yaml', '- path: /two'],
      [web, 'spec rules 1 http paths 0 backend service name', 'base/all.yaml', 'name: web'],
      [admin, 'spec rules 0 host', 'base/all.yaml', '- host: kept.test'],
      [admin, 'metadata annotations example.com/host', 'prod/copies.yaml', '- metadata.annotations.[example.com/host]'],
      [svc, 'spec ports 0 port', 'team/merge.yaml', 'port: 443'],
      [svc, 'spec ports 1 port', 'base/all.yaml', 'port: 80'],
      [svc, 'spec selector app', 'base/all.yaml', 'app: web'],
      [svc, 'metadata labels app', 'team/kustomization.yaml', 'app: web'],
      ['Service/team-second-prod', 'metadata name', 'base/list.yaml', 'name: second'],
    ])
  })

const kustomize = needsOnly('kustomize')

t.test('an object is followed through a new name, and when its annotations are replaced', kustomize, async t => {
  const repository = checkout(t, FILES)
  checkPlaces(t, repository, await repository.build('renamed'), [
    ['Ingress/shop', 'metadata name', 'renamed/name.yaml', 'name: shop'],
    ['Ingress/shop', 'spec rules 0 host', 'renamed/kustomization.yaml', 'value: shop.test'],
    ['Ingress/admin', 'metadata annotations only', 'renamed/kustomization.yaml', 'only: this'],
    ['Ingress/admin', 'spec rules 1 host', 'base/all.yaml', '- host: kept.test'],
  ])
})

t.test('each use of a base has its own history', kustomize, async t => {
  const repository = checkout(t, FILES)
  const rows = ['a', 'b'].map(name => [
    `${name}/admin`,
    'metadata annotations same',
    `twice/${name}/kustomization.yaml`,
    'same: value',
  ])
  checkPlaces(t, repository, await repository.build('twice'), rows)
})

t.test("a deploy tool's fields come last, and point at its declaration", kustomize, async t => {
  const text = yaml({
    namePrefix: 'flux-',
    patches: [onIngress('web', operation('add', '/spec/ingressClassName', 'flux'))],
  })
  const repository = checkout(t, { ...FILES, 'app.yaml': text })
  const [{ value: fields, locate }] = readDocuments(join(repository.root, 'app.yaml'), text)
  checkPlaces(t, repository, await repository.build('prod', { fields, locate }), [
    ['Ingress/flux-team-web-prod', 'spec ingressClassName', 'app.yaml', 'value: flux'],
    ['Ingress/flux-team-web-prod', 'spec rules 0 host', 'prod/kustomization.yaml', 'host: front.test'],
  ])
})

t.test('the objects are those of a plain kustomize build, and the repository stays as it is', kustomize, async t => {
  const { root, build, contents } = checkout(t, FILES)
  const before = contents()
  for (const folder of ['prod', 'renamed', 'twice']) {
    const printed = execFileSync(findTool('kustomize'), ['build', join(root, folder)], {
      encoding: 'utf8',
      stdio: 'pipe',
    })
    const { objects, omissions } = await build(folder)
    t.strictSame(
      [objects.map(({ value }) => value), omissions],
      [parseAllDocuments(printed).map(one => one.toJS()), []],
      folder,
    )
  }
  t.strictSame(contents(), before)
})
