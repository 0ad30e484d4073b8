import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build } from 'esbuild'

// Replaces tsc's dist/main.js with a bundle: loading hundreds of modules one by one takes longer than a review.
// The library uses tsc's other files.

const CHUNKS = 'dist/bundle'
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))

const { outputFiles } = await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  chunkNames: 'bundle/[name]-[hash]',
  bundle: true,
  // What the source imports late stays late.
  splitting: true,
  format: 'esm',
  platform: 'node',
  // zod alone is taken in, since every command needs its many modules.
  external: Object.keys(dependencies).filter(name => name !== 'zod'),
  write: false,
})
const files = new Map(outputFiles.map(({ path, text }) => [path, text]))
files.set(resolve(CHUNKS, 'zod.LICENSE'), readFileSync('node_modules/zod/LICENSE', 'utf8'))

mkdirSync(CHUNKS, { recursive: true })
for (const name of readdirSync(CHUNKS)) if (!files.has(resolve(CHUNKS, name))) rmSync(resolve(CHUNKS, name))
// An unchanged file is left alone, as another process may be loading it.
for (const [path, text] of files)
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text)
chmodSync('dist/main.js', 0o755)
