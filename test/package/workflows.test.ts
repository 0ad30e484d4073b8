import { once } from 'node:events'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import t from 'tap'
import { folderWith } from '../support/folder.js'
import { CHART, render } from '../support/helm.js'
import { run } from '../support/process.js'
import { findTool, needsOnly } from '../support/tools.js'
import { runStep, steps, workflows } from '../support/workflows.js'

const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
const IMAGE = 'registry.example.com/acme/guard'

function checkout() {
  const folder = folderWith({ 'package.json': readFileSync('package.json'), output: '' })
  cpSync(CHART, join(folder, 'manifests/chart'), { recursive: true })
  return folder
}

t.test('actionlint accepts the workflows', needsOnly('actionlint'), async t => {
  const paths = workflows.map(({ path }) => path)
  t.strictSame(await run(findTool('actionlint'), paths), { code: 0, stdout: '', stderr: '' })
})

t.test('no expression of a workflow becomes shell code', async t => {
  t.strictSame(
    steps.filter(step => step.run?.includes('${{')),
    [],
  )
})

t.test('a release starts only if its tag, package and chart agree', needsOnly('helm'), async t => {
  const names = async (env, [file, from, to] = ['package.json', '', '']) => {
    const cwd = checkout()
    writeFileSync(join(cwd, file), readFileSync(join(cwd, file), 'utf8').replace(from, to))
    const given = { REGISTRY: 'registry.example.com', GITHUB_REPOSITORY: 'Acme/Guard', GITHUB_REF_NAME: `v${version}` }
    const { code, stdout } = await runStep('names', { cwd, env: { ...given, GITHUB_OUTPUT: 'output', ...env } })
    return { code, stdout, output: readFileSync(join(cwd, 'output'), 'utf8') }
  }
  t.strictSame(await names({}), { code: 0, stdout: '', output: `version=${version}\nimage=${IMAGE}\n` })

  const inChart = key => ['manifests/chart/Chart.yaml', `\n${key}: ${version}`, `\n${key}: 99.0.0`]
  const refusals = [
    [/version in package\.json is/, { GITHUB_REF_NAME: 'v99.0.0-rc.1' }],
    [/ version in Chart\.yaml is 99/, {}, inChart('version')],
    [/appVersion in Chart\.yaml is 99/, {}, inChart('appVersion')],
    [/must look like/, { GITHUB_REF_NAME: `v${version}+build` }],
    [/must look like/, { GITHUB_REF_NAME: 'v1$(true)' }],
    [/variable REGISTRY/, { REGISTRY: '' }],
    [/variable REGISTRY/, { REGISTRY: 'https://registry.example.com' }],
  ]
  for (const [stdout, env, edit] of refusals)
    t.match(await names(env, edit), { code: 1, stdout, output: /^$/ }, `${stdout}`)
})

t.test('the released chart runs the released image', needsOnly('helm'), async t => {
  const cwd = checkout()
  const pack = image => runStep('pack-chart', { cwd, env: { IMAGE: image, VERSION: version, RUNNER_TEMP: cwd } })
  t.match(await pack(IMAGE), { code: 0 })
  const objects = await render({}, ['ingress-guard', join(cwd, `ingress-guard-${version}.tgz`)])
  const { spec } = objects.find(({ kind }) => kind === 'Deployment')
  t.equal(spec.template.spec.containers[0].image, `${IMAGE}:${version}`)
  t.match(await pack(`${IMAGE}-other`), { code: 1 }, 'it fails if the default could not be replaced')
})

// A dry run, because only GitHub can sign the provenance.
t.test('the package names its repository, and a prerelease does not become the latest', async t => {
  const registry = createServer((_, reply) => reply.writeHead(404).end('{}')).listen(0, '127.0.0.1')
  await once(registry, 'listening')
  t.teardown(() => registry.close())
  for (const [VERSION, tag] of Object.entries({ '1.0.0': 'latest', '1.1.0-rc.1': 'next' })) {
    const cwd = folderWith({ 'package.json': JSON.stringify({ name: 'ingress-guard', version: VERSION }) })
    const env = {
      VERSION,
      HOME: cwd,
      RUNNER_TEMP: cwd,
      GITHUB_SERVER_URL: 'https://git.example.com',
      GITHUB_REPOSITORY: 'Acme/Guard',
      NPM_TOKEN: 'token',
      npm_config_registry: `http://127.0.0.1:${registry.address().port}/`,
      npm_config_update_notifier: 'false',
    }
    t.match(await runStep('pack-package', { cwd, env }), { code: 0 })
    const { repository } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'))
    t.equal(repository.url, 'git+https://git.example.com/Acme/Guard.git')
    const published = await runStep('publish-package', { cwd, env: { ...env, npm_config_dry_run: 'true' } })
    t.match(published, { code: 0, stderr: new RegExp(`with tag ${tag} and public access`) })
    t.notMatch(published.stderr, /logged in/, 'npm finds the token')
  }
})
