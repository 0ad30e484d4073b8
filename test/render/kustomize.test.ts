import { once } from 'node:events'
import { chmodSync, existsSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join, resolve } from 'node:path'
import t from 'tap'
import { reachedBy } from '../../src/render/kustomize/reach.js'
import { folderWith } from '../support/folder.js'
import { checkout, component, ingress, kustomization, service, yaml } from '../support/kustomize.js'
import { needsOnly } from '../support/tools.js'

const kustomize = needsOnly('kustomize')
const WEB = ingress('web', { rules: [{ host: 'web.test' }] })
const SOPS = 'ENC[AES256_GCM,data:AA==,type:str]'
const GIT_CRYPT = Buffer.from('\0GITCRYPT\0\xff\xfe\x01', 'latin1')

/** A kustomization with the Ingress `web`, and more. */
const app = ({ resources = [], ...fields }, files = {}) =>
  kustomization({ resources: ['web.yaml', ...resources], ...fields }, { 'web.yaml': yaml(WEB), ...files })
const patchOf = (kind, name) => ({ apiVersion: 'v1', kind, metadata: { name, labels: { a: 'b' } } })
const plugin = (apiVersion, kind, fields = {}, annotations = {}) =>
  yaml({ apiVersion, kind, metadata: { name: 'it', annotations }, ...fields })

async function checkOutcome(t, { outcome }, folder, names, left) {
  const found = await outcome(folder)
  t.strictSame([found.names, Object.keys(found.left).sort()], [names, Object.keys(left).sort()], folder)
  t.match(found.left, left, folder)
}

async function checkCauses(t, { build, short }, causes) {
  for (const [folder, cause] of Object.entries(causes))
    t.match(
      await build(folder).then(
        () => 'it was built',
        ({ message }) => short(message),
      ),
      cause,
      folder,
    )
}

async function serve(t, answer) {
  const asked = []
  const server = createServer((request, response) => {
    asked.push(request.url)
    answer(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => server.close().closeAllConnections())
  return { asked, url: `http://127.0.0.1:${server.address().port}` }
}

t.test('no plugin or function is run', kustomize, async t => {
  const bin = folderWith({ run: '#!/bin/sh\ntouch "$0.ran"\n' })
  chmodSync(join(bin, 'run'), 0o755)
  const exec = { 'config.kubernetes.io/function': `exec: {path: ${join(bin, 'run')}}` }
  const files = {
    'exec.yaml': plugin('viaduct.ai/v1', 'ksops', {}, exec),
    'container.yaml': plugin('example.com/v1', 'Fn', {}, { 'config.kubernetes.io/function': 'container: {image: fn}' }),
    'marked.yaml': plugin('builtin', 'SecretGenerator', {}, exec),
    'helm.yaml': plugin('builtin', 'HelmChartInflationGenerator', { name: 'shop' }),
  }
  const generators = Object.keys(files)
  const own = plugin('builtin', 'ConfigMapGenerator', { literals: ['a=b'], options: { disableNameSuffixHash: true } })
  const repository = checkout(t, {
    made: app(
      {
        generators: [...generators, own],
        validators: ['exec.yaml'],
        patches: [{ patch: yaml(patchOf('Secret', 'made')) }],
      },
      files,
    ),
    changed: app({ transformers: ['exec.yaml'] }, files),
    inline: app({ transformers: [files['exec.yaml']] }),
  })
  await checkOutcome(
    t,
    repository,
    'made',
    ['it', 'web'],
    Object.fromEntries(generators.map(file => [`made/${file}`, /never run/])),
  )
  await checkCauses(t, repository, {
    changed: /^changed\/exec.yaml needs a plugin/,
    inline: /^inline\/kustomization.yaml needs a plugin/,
  })
  t.notOk(existsSync(join(bin, 'run.ran')))
})

t.test('--offline downloads nothing, and builds the rest', needsOnly('kustomize', 'helm'), async t => {
  const { asked, url } = await serve(t, (_, response) => response.writeHead(404).end())
  const remotes = [`${url}/all.yaml`, `${url}/org/repo.git//base?ref=v1`, `git::${url}/org/repo`]
  const patcher = {
    apiVersion: 'builtin',
    kind: 'PatchTransformer',
    metadata: { name: 'it' },
    path: `${url}/patch.yaml`,
  }
  const repository = checkout(t, {
    rest: app(
      {
        resources: [...remotes, '../part'],
        configMapGenerator: [
          { name: 'far', files: [`key=${url}/file`] },
          { name: 'theirs', behavior: 'merge', literals: ['a=b'] },
        ],
        helmCharts: [{ name: 'db', repo: url, version: '1.0.0' }],
        replicas: [{ name: 'theirs', count: 2 }],
        patches: [{ path: 'patches.yaml' }],
      },
      { 'patches.yaml': yaml(patchOf('Service', 'theirs'), ingress('web', { ingressClassName: 'patched' })) },
    ),
    part: app({ components: [`${url}/org/repo//part`] }),
    patch: app({ patches: [{ path: `${url}/patch.yaml` }] }),
    schema: app({ openapi: { path: `${url}/schema.json` } }),
    builtIn: app({ transformers: [yaml(patcher)] }),
    list: app({ transformers: [plugin('builtin', 'List', { items: [patcher] })] }),
  })
  const before = repository.contents()
  const { objects, omissions } = await repository.build('rest')
  t.match(objects, { length: 1, 0: { value: { spec: { ingressClassName: 'patched' } } } })
  t.match(
    omissions.map(({ path }) => path),
    [...remotes, `${url}/org/repo//part`, `${url}/file`, /db/],
  )
  t.ok(omissions.every(({ reason, isFailure }) => reason.includes('not downloaded with --offline') && !isFailure))
  const offline = /is not downloaded with --offline$/
  await checkCauses(t, repository, {
    part: offline,
    patch: offline,
    schema: offline,
    builtIn: offline,
    list: /needs a plugin/,
  })
  t.strictSame(asked, [])
  t.strictSame(repository.contents(), before)
})

t.test('a download points at the line that lists it, and one that fails says why', kustomize, async t => {
  const { url } = await serve(t, (request, response) =>
    request.url === '/far.yaml' ? response.end(yaml(service('far'))) : response.writeHead(404).end(),
  )
  const { build } = checkout(
    t,
    { shop: app({ resources: [`${url}/far.yaml`, `${url}/gone.yaml`] }) },
    { offline: false },
  )
  const { objects, omissions } = await build('shop')
  t.strictSame(
    objects.map(({ locate }) => locate(['metadata', 'name']).source),
    [`  - ${url}/far.yaml`, '  name: web'],
  )
  t.match(omissions, { length: 1, 0: { reason: /could not be downloaded/, path: /gone.yaml \(.*404/ } })
})

t.test('the time limit ends kustomize, and the git that it started', kustomize, async t => {
  const hungUp = []
  const { url } = await serve(t, ({ url, socket }, response) => {
    if (/never|info\/refs/.test(url)) hungUp.push(new Promise(done => socket.on('close', done)))
    else response.writeHead(404).end()
  })
  const files = { file: app({ resources: [`${url}/never.yaml`] }), git: app({ resources: [`${url}/org/repo.git`] }) }
  const repository = checkout(t, files, { offline: false, timeoutSeconds: 2 })
  const cause = /^kustomize took more than 2 s; raise --render-timeout$/
  await checkCauses(t, repository, { file: cause, git: cause })
  await t.resolves(Promise.all(hungUp))
})

t.test('a local chart is built by helm, and then patched', needsOnly('kustomize', 'helm'), async t => {
  const template =
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Release.Name }}-{{ .Values.a }}-{{ .Values.b }}\n'
  const { build, short } = checkout(t, {
    shop: kustomization(
      {
        helmCharts: [{ name: 'db', releaseName: 'my', valuesFile: 'values.yaml', valuesInline: { b: 'inline' } }],
        patches: [{ path: 'patch.yaml' }],
      },
      {
        'values.yaml': 'a: file\nb: file',
        'patch.yaml': yaml(patchOf('Service', 'my-file-inline')),
        'charts/db': { 'Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0', 'templates/a.yaml': template },
      },
    ),
  })
  const [{ locate }] = (await build('shop')).objects
  const places = [locate(['metadata', 'name']), locate(['metadata', 'labels', 'a'])]
  t.strictSame(
    places.map(({ file, line }) => `${short(file)}:${line}`),
    ['shop/charts/db/templates/a.yaml:4', 'shop/patch.yaml:6'],
  )
})

t.test('encrypted and missing files do not lose the routes', kustomize, async t => {
  const sealed = { ...ingress('sealed', { rules: [{ host: SOPS }] }), sops: { mac: SOPS } }
  const repository = checkout(t, {
    shop: app(
      {
        resources: ['absent.yaml', '../../other.yaml', 'link.yaml', 'crypt.yaml', 'whole.yaml', 'sealed.yaml'],
        secretGenerator: [
          { name: 'a', envs: ['.env'] },
          { name: 'b', envs: ['crypt.env'] },
          { name: 'c', files: ['tls.crt=sops.crt'] },
        ],
        configMapGenerator: [{ name: 'script', files: ['unlock.sh'] }],
        generatorOptions: { disableNameSuffixHash: true },
      },
      {
        'crypt.yaml': GIT_CRYPT,
        'crypt.env': GIT_CRYPT,
        'sops.crt': JSON.stringify({ data: SOPS }),
        'whole.yaml': yaml({ data: SOPS, sops: {} }),
        'sealed.yaml': yaml(sealed),
        'unlock.sh': 'grep GITCRYPT *',
      },
    ),
  })
  symlinkSync(resolve(repository.root, '../other.yaml'), join(repository.root, 'shop/link.yaml'))
  const [absent, outside, encrypted] = [/not in the checkout/, /outside the repository/, /^Encrypted/]
  await checkOutcome(t, repository, 'shop', ['script', 'web'], {
    'shop/absent.yaml': absent,
    [join(repository.root, '../other.yaml')]: outside,
    'shop/link.yaml': outside,
    'shop/.env': absent,
    'shop/crypt.env': encrypted,
    'shop/sops.crt': encrypted,
    'shop/crypt.yaml': encrypted,
    'shop/whole.yaml': encrypted,
    'shop/sealed.yaml': encrypted,
  })
})

t.test('an object that would keep a placeholder is left out, and the others stay', kustomize, async t => {
  const source = { kind: 'ConfigMap', name: 'settings' }
  const copy = (from, name) => ({ source: from, targets: [{ select: { name }, fieldPaths: ['spec.rules.0.host'] }] })
  const replacements = [copy({ ...source, fieldPath: 'data.host' }, 'filled'), copy({ name: 'filled' }, 'web')]
  const vars = [{ name: 'HOST', objref: { apiVersion: 'v1', ...source }, fieldref: { fieldpath: 'data.host' } }]
  const files = {
    'filled.yaml': yaml(ingress('filled', { rules: [{ host: '$(HOST)' }] })),
    'copies.yaml': yaml(replacements),
  }
  const fromEnv = { name: 'settings', envs: ['.env'] }
  const generatorOptions = { disableNameSuffixHash: true }
  const repository = checkout(t, {
    generated: app({ resources: ['filled.yaml'], configMapGenerator: [fromEnv], replacements }, files),
    listed: app({ resources: ['filled.yaml', '.env'], replacements: [{ path: 'copies.yaml' }] }, files),
    vars: app({ resources: ['filled.yaml', '.env'], vars }, files),
    above: kustomization({ resources: ['../vars'] }),
    defaults: kustomization({
      configMapGenerator: [{ name: 'settings', literals: ['host=CHANGE_ME'] }],
      generatorOptions,
    }),
    merged: app(
      {
        resources: ['filled.yaml', '../defaults'],
        configMapGenerator: [{ ...fromEnv, behavior: 'merge' }],
        replacements,
      },
      files,
    ),
  })
  const left = folder => ({ [`${folder}/.env`]: /not in the checkout/, [`${folder}/filled.yaml`]: /left out too/ })
  await checkOutcome(t, repository, 'generated', ['web'], left('generated'))
  await checkOutcome(t, repository, 'listed', ['web'], left('listed'))
  await checkOutcome(t, repository, 'above', ['web'], left('vars'))
  await checkOutcome(t, repository, 'merged', ['settings', 'web'], left('merged'))
})

t.test("an error names its cause, with the user's paths", kustomize, async t => {
  const repository = checkout(t, {
    syntax: app({ resources: ['bad.yaml'] }, { 'bad.yaml': 'a: [' }),
    nameless: app({ resources: ['bad.yaml'] }, { 'bad.yaml': 'kind: Service' }),
    unmatched: app({ patches: [{ patch: yaml(patchOf('Service', 'typo')) }] }),
    above: kustomization({ resources: ['../unmatched'] }),
    part: component({ patches: [{ target: { kind: 'Ingress' }, patch: yaml([{ op: 'remove', path: '/spec/tls' }]) }] }),
    whole: app({ components: ['../part'] }),
    twice: app({ resources: ['again.yaml'] }, { 'again.yaml': yaml(WEB) }),
    unknown: app({ resourcez: [] }),
    garbled: app({ patches: [{ path: 'bad.yaml' }] }, { 'bad.yaml': 'a: [' }),
    locked: app({ patches: [{ path: 'crypt.yaml' }] }, { 'crypt.yaml': GIT_CRYPT }),
    absent: app({ patches: [{ path: 'gone.yaml' }] }),
    broken: { 'kustomization.yaml': 'resources: [' },
  })
  await checkCauses(t, repository, {
    syntax: /^syntax\/bad.yaml: MalformedYAMLError: yaml: line 1: .* in File: syntax\/bad.yaml$/,
    nameless: /^nameless\/bad.yaml: missing metadata.name/,
    unmatched: /^no resource matches strategic merge patch "Service.v1.\[noGrp\]\/typo/,
    above: /^unmatched\/kustomization.yaml: no resource matches/,
    whole: /^part\/kustomization.yaml: .*remove.*tls/,
    twice: /^merging resources from 'twice\/again.yaml': may not add resource with an already registered id: \S+$/,
    unknown: /unknown field "resourcez"$/,
    garbled: /^unable to parse SM or JSON patch from \[path: "garbled\/bad.yaml"\]/,
    locked: /^locked\/crypt.yaml is encrypted$/,
    absent: /^absent\/gone.yaml does not exist$/,
    broken: /^broken\/kustomization.yaml:1: bad syntax/,
    nowhere: /^nowhere is not a folder in the repository$/,
  })
})

t.test('kustomizations that list each other are built once', kustomize, async t => {
  const { build, short } = checkout(t, {
    hen: kustomization({ resources: ['../egg'] }),
    egg: app({ resources: ['../hen'] }),
  })
  const { objects, omissions } = await build('hen')
  t.equal(objects.length, 1)
  t.match(
    omissions.map(one => ({ ...one, path: short(one.path) })),
    [{ path: /^hen \(hen\/kustomization.yaml lists itself/, isFailure: true }],
  )
})

t.test('without kustomize and kubectl, it says so', async t => {
  await checkCauses(t, checkout(t, { shop: app({}) }, { tools: [] }), {
    shop: /^neither kustomize nor kubectl is on the PATH$/,
  })
})

t.test('a folder without a kustomization is read as Flux reads it', kustomize, async t => {
  const repository = checkout(t, {
    apps: {
      '.sourceignore': 'ignored.yaml',
      '.sops.yaml': 'creation_rules: []',
      'ignored.yaml': yaml(service('ignored')),
      'deep/plain.yml': yaml(service('plain')),
      shop: app({}, { 'unlisted.yaml': yaml(service('unlisted')) }),
    },
  })
  await checkOutcome(t, repository, 'apps', ['plain', 'web'], {})
})

t.test('what a build reads is known without a tool', async t => {
  const { root, short } = checkout(t, {
    base: app(
      { resources: ['../shop', 'absent.yaml'], secretGenerator: [{ name: 'a', files: ['key=a.txt'] }] },
      { 'a.txt': '' },
    ),
    shop: kustomization(
      { bases: ['../base'], transformers: [plugin('builtin', 'PatchTransformer', { path: 'patch.yaml' })] },
      { 'patch.yaml': '', 'unlisted.yaml': '' },
    ),
  })
  t.strictSame(
    reachedBy({ type: 'kustomization', folder: join(root, 'shop') })
      .map(short)
      .sort(),
    ['base', 'base/a.txt', 'base/kustomization.yaml', 'base/web.yaml', 'shop/kustomization.yaml', 'shop/patch.yaml'],
  )
})
