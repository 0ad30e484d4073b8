import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import t from 'tap'
import { writeDevCertificate } from '../../src/cli/dev/certificate.js'
import { runAction as runActionIn } from '../support/action.js'
import { gitIn } from '../support/git.js'
import { eventually, run, start } from '../support/process.js'

// Outside the checkout, so that nothing is found in its node_modules, and its dist is left to the other tests.
const root = mkdtempSync(join(tmpdir(), 'ingress-guard-package-'))
t.teardown(() => rmSync(root, { recursive: true, force: true }))
const [copy, project] = [join(root, 'copy'), join(root, 'project')]
const installed = join(project, 'node_modules/ingress-guard')
const manifest = JSON.parse(readFileSync('package.json', 'utf8'))
const bin = join(installed, manifest.bin['ingress-guard'])
const [BROKEN, STATE] = ['examples/broken.yaml', 'examples/cluster.yaml']

async function must(command, args, options) {
  const { code, stdout, stderr } = await run(command, args, options)
  if (code !== 0) throw new Error(`${command} ended with ${code}: ${stdout}${stderr}`)
  return stdout
}

function link(name, into) {
  const path = join(into, 'node_modules', name)
  mkdirSync(dirname(path), { recursive: true })
  symlinkSync(resolve('node_modules', name), path)
}

const BUILD = ['package.json', 'package-lock.json', 'prepare.js', 'bundle.js', 'tsconfig.json']
for (const name of [...BUILD, '.gitignore', 'README.md', 'LICENSE', 'src', 'docs'])
  cpSync(name, join(copy, name), { recursive: true })
gitIn(copy, 'init')
gitIn(copy, 'add', '.')
gitIn(copy, 'commit', '--quiet', '--message=All')
symlinkSync(resolve('node_modules'), join(copy, 'node_modules'))
mkdirSync(join(copy, 'dist'))
writeFileSync(join(copy, 'dist/stale.js'), '')
const npm = { cwd: copy, env: { HOME: root, npm_config_update_notifier: 'false' } }
const [packed] = JSON.parse(await must('npm', ['pack', '--json', '--offline'], npm))

mkdirSync(installed, { recursive: true })
await must('tar', ['-xzf', join(copy, packed.filename), '--strip-components=1'], { cwd: installed })
cpSync('examples', join(project, 'examples'), { recursive: true })
// Or Node would resolve names by a package.json further up.
writeFileSync(join(project, 'package.json'), '{}')
const inProject = { cwd: project }

t.test('the package holds only what it needs', async t => {
  const paths = packed.files.map(({ path }) => path)
  t.strictSame(paths.filter(path => !/^dist\/.*\.js$/.test(path)).sort(), [
    'LICENSE',
    'README.md',
    'dist/bundle/LICENSES.txt',
    'dist/index.d.ts',
    'dist/library/invalid-input.d.ts',
    'dist/library/types.d.ts',
    'dist/page/map.css',
    'docs/policy.schema.json',
    'package.json',
  ])
  t.strictSame(
    paths.filter(path => /^dist\/(stale\.js|cli\/|kube\/|server\/)/.test(path)),
    [],
  )
  t.equal(manifest.bin['kubectl-ingress_guard'], manifest.bin['ingress-guard'])
})

t.test('the bundle holds no package whose licence it lacks', async t => {
  const bundled = packed.files
    .filter(({ path }) => /^dist\/(main|bundle\/.*)\.js$/.test(path))
    .flatMap(
      ({ path }) =>
        readFileSync(join(installed, path), 'utf8').match(/(?<=^\/\/ .*node_modules\/)(@[^/]+\/)?[^/]+/gm) ?? [],
    )
  const licences = readFileSync(join(installed, 'dist/bundle/LICENSES.txt'), 'utf8')
  t.ok(bundled.includes('zod') && bundled.includes('@kubernetes/client-node'))
  for (const name of new Set(bundled))
    t.match(licences, new RegExp(`^# ${name} .*\\n\\n\\s*(?!# [\\w@/-]+ \\d)\\S`, 'm'), name)
})

const consumer = `
import { readFileSync } from 'node:fs'
import { ids, misuse, verdicts } from './consumer.mjs'
const results = verdicts('${BROKEN}', readFileSync('${BROKEN}', 'utf8'), readFileSync('${STATE}', 'utf8'))
console.log(JSON.stringify({ results, ids, problems: misuse() }))`
let library

t.test('a strict project uses the library without Node types, a server or a cluster client', async t => {
  const heavy = ['fastify', '@kubernetes/client-node', 'pino', 'prom-client']
  for (const name of Object.keys(manifest.dependencies)) if (!heavy.includes(name)) link(name, project)
  t.teardown(() => heavy.forEach(name => link(name, project)))
  cpSync('test/package/consumer.ts', join(project, 'consumer.mts'))
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    module: 'NodeNext',
    lib: ['ES2020'],
    types: [],
  }
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['consumer.mts'] }))
  await must(process.execPath, [resolve('node_modules/typescript/bin/tsc')], inProject)
  library = JSON.parse(await must(process.execPath, ['--input-type=module', '-e', consumer], inProject))
  t.ok(library.ids.includes('duplicate-route'))
  t.match(library.problems, [/^options\.namespace: /])
  t.equal(await must(bin, ['--version'], inProject), `${manifest.version}\n`, 'nor does the executable need them')
})

t.test('the commands find what the library finds', async t => {
  const commands = [
    ['check', BROKEN, `--state=${STATE}`],
    ['audit', `--state=${STATE}`, `--state=${BROKEN}`],
  ]
  for (const [index, args] of commands.entries()) {
    const { code, stdout } = await run(bin, [...args, '--format=json'], inProject)
    t.equal(code, 1)
    // Only the command ranks an audit.
    const unranked = JSON.parse(stdout, (key, value) => (key === 'impact' ? undefined : value)).findings
    t.strictSame(library.results[index].findings, unranked)
  }
})

t.test('serve gets ready', async t => {
  const { certFile, keyFile } = await writeDevCertificate(root)
  const tls = [`--tls-cert-file=${certFile}`, `--tls-key-file=${keyFile}`]
  const serve = start(
    bin,
    ['serve', '--host=127.0.0.1', '--port=0', '--ops-port=0', `--state=${STATE}`, ...tls],
    inProject,
  )
  t.teardown(() => serve.stop())
  await eventually('serve to listen', () => serve.stderr || serve.stdout.includes('"ops"'))
  t.equal(serve.stderr, '')
  const [, ops] = /"ops":"([^"]+)"/.exec(serve.stdout)
  t.ok(await eventually('serve to be ready', async () => (await fetch(`${ops}/readyz`)).ok))
})

t.test('the scripts of the Action', async t => {
  const runAction = inputs => runActionIn(inputs, { home: installed, cwd: project })
  const odd = '-a $(exit) b.yaml'
  cpSync(BROKEN, join(project, odd))
  const denied = await runAction({ paths: `${odd}\n`, state: STATE, strict: 'true', 'sarif-file': 'out/guard.sarif' })
  t.match(denied, { code: 1, stdout: /^::error .*file=-a \$\(exit\) b\.yaml/m })
  t.ok(JSON.parse(readFileSync(join(project, 'out/guard.sarif'), 'utf8')).runs[0].results.length > 0)
  t.match(await runAction({ paths: STATE }), { code: 0 })
  t.match(await runAction({ paths: STATE, policy: 'absent.yaml' }), { code: 2, stderr: /absent\.yaml/ })
  t.match(await runAction({ strict: 'yes' }), { code: 2, stdout: /true or false/ })
})

const SOURCES = { 'a tarball': join(copy, packed.filename), 'a git URL': `git+${pathToFileURL(copy).href}` }

for (const [what, source] of Object.entries(SOURCES)) {
  t.test(`installed by npm from ${what}, it runs check, diff and map`, { timeout: 1_800_000 }, async t => {
    const cwd = mkdtempSync(join(root, 'user-'))
    writeFileSync(join(cwd, 'package.json'), '{}')
    cpSync('examples', join(cwd, 'examples'), { recursive: true })
    // The dependencies come from the developer's own npm cache and registry.
    const env = { ...process.env, NODE_OPTIONS: '' }
    await must('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], { cwd, env })
    const guard = (...args) => run(join(cwd, 'node_modules/.bin/ingress-guard'), args, { cwd })

    t.match(await guard('check', BROKEN, `--state=${STATE}`), { code: 1, stdout: /\[duplicate-route\]/ })
    const [before, after, state] = ['ingresses', 'gateway', 'cluster'].map(name => `examples/migration/${name}.yaml`)
    t.match(await guard('diff', before, after, `--state=${state}`), { code: 1, stdout: /Protection lost/ })
    t.match(await guard('map', '--state=examples/map-cluster.yaml', '--out=map.html'), { code: 0 })
    const page = readFileSync(join(cwd, 'map.html'), 'utf8')
    for (const name of ['map.js', 'map.css'])
      t.ok(page.includes(readFileSync(join(installed, 'dist/page', name), 'utf8').slice(0, 200)), name)
    t.ok(page.includes('shop.example.com'))
  })
}
