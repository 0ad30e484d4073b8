import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build } from 'esbuild'

// Replaces tsc's dist/main.js with a bundle: loading hundreds of modules one by one takes longer than a review.
// The library uses tsc's other files.

const CHUNKS = 'dist/bundle'
const PAGE = 'dist/page'
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))

// Every command loads these, in many modules. Of the Kubernetes client, only the reading of credentials is used.
const TAKEN_IN = ['commander', 'picomatch', 'yaml', 'zod', '@kubernetes/client-node']

// Node 22 and later can keep compiled code. Its default folder is one that other users can write to.
const EXECUTABLE = `#!/usr/bin/env node
import module from 'node:module'

// serve would keep the cache in memory. Node does without it where the folder is read-only.
if (process.argv[2] !== 'serve') module.enableCompileCache?.(import.meta.dirname + '/compile-cache')
await import('./bundle/main.js')
`

/** The client does not declare that its hundreds of generated modules can be left out. */
const withoutUnusedClients = {
  name: 'without-unused-clients',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) =>
      /@kubernetes[\\/]client-node/.test(resolveDir)
        ? { path: resolve(resolveDir, path), sideEffects: false }
        : undefined,
    )
  },
}

/** esbuild keeps all of an exported namespace. Half of zod's is its messages in other languages. */
const withoutUnusedZod = {
  name: 'without-unused-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'ts',
    }))
  },
}

/** An `import` of one of Node's modules loads all that it can export: for `node:http`, the whole of fetch. */
const requiringBuiltIns = {
  name: 'requiring-built-ins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'built-in' } : undefined,
    )
    bundler.onLoad({ filter: /^/, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = require('${path}')`,
    }))
  },
}

/** One wider character, which esbuild leaves in patterns and comments, doubles the memory of a file's text. */
function inAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

function licencesOf({ outputs }) {
  const inputs = Object.values(outputs).flatMap(output => Object.keys(output.inputs))
  const folders = new Set(inputs.flatMap(path => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []))
  return [...folders].sort().map(folder => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
    const texts = readdirSync(folder).filter(file => /^(licen[cs]e|notice)/i.test(file))
    return [`# ${name} ${version} (${license})`, ...texts.map(file => readFileSync(`${folder}/${file}`, 'utf8'))].join(
      '\n\n',
    )
  })
}

const { outputFiles, metafile } = await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  entryNames: 'bundle/[name]',
  chunkNames: 'bundle/[name]-[hash]',
  bundle: true,
  // What the source imports late stays late.
  splitting: true,
  format: 'esm',
  platform: 'node',
  external: Object.keys(dependencies).filter(name => !TAKEN_IN.includes(name)),
  plugins: [withoutUnusedClients, withoutUnusedZod, requiringBuiltIns],
  // For the CommonJS packages that the client brings.
  banner: {
    js: "import { createRequire as toRequire } from 'node:module'; const require = toRequire(import.meta.url);",
  },
  // Its fetch, which is never called, would load a deprecated module of Node's with a warning.
  alias: { 'whatwg-url': 'node:url' },
  metafile: true,
  write: false,
})
// The script and the style that `map` puts into its page.
const page = await build({
  entryPoints: { map: 'src/page/main.tsx' },
  outdir: PAGE,
  bundle: true,
  minify: true,
  legalComments: 'none',
  target: ['chrome123', 'firefox120', 'safari17.5'],
  metafile: true,
  write: false,
})
const pageLicences = licencesOf(page.metafile)

const files = new Map([
  [resolve('dist/main.js'), EXECUTABLE],
  ...outputFiles.map(({ path, text }) => [path, inAscii(text)]),
  ...page.outputFiles.map(({ path, text }) => [path, text]),
])
files.set(resolve(CHUNKS, 'LICENSES.txt'), [...licencesOf(metafile), ...pageLicences].join('\n\n'))
// Each map is a copy of these packages, so it carries their licences. A browser drops CRs before it checks the hash.
const script = resolve(PAGE, 'map.js')
files.set(script, `${files.get(script)}/*\n${pageLicences.join('\n\n').replace(/\r|\*\//g, '')}*/\n`)

for (const folder of [CHUNKS, PAGE]) mkdirSync(folder, { recursive: true })
for (const name of readdirSync(CHUNKS)) if (!files.has(resolve(CHUNKS, name))) rmSync(resolve(CHUNKS, name))
// An unchanged file is left alone, as another process may be loading it.
for (const [path, text] of files)
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text)
chmodSync('dist/main.js', 0o755)
