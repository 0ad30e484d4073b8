import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { builtInCatalogue } from '../src/plugins.js'

const sourcesIn = folder =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(name => name.endsWith('.ts'))
    .map(name => ({ name, text: readFileSync(join(folder, name), 'utf8') }))

t.test('every controller has the same shape, and a plugin keeps its rules under rules/', async t => {
  for (const { id } of builtInCatalogue.controllers) {
    const entries = readdirSync(`src/controllers/${id}`).map(name => name.replace(/\.ts$/, ''))
    const parts = ['index', 'annotations', 'installation', 'claims', 'match-request', 'examples', 'rules']
    t.strictSame(
      parts.filter(part => !entries.includes(part)),
      [],
      id,
    )
  }
  const strays = ['src/controllers', 'src/addons']
    .flatMap(sourcesIn)
    .filter(({ name, text }) => text.includes('defineRule(') && !name.split(/[/\\]/).includes('rules'))
  t.strictSame(
    strays.map(({ name }) => name),
    [],
  )
})

t.test('model/ names no vendor', async t => {
  const vendor = /\baws|\b[an]lb|nginx|traefik|kong|contour|agic|azure|ngrok|\bgke|metallb|external-dns|argo|helm/i
  t.strictSame(
    sourcesIn('src/model').flatMap(({ name, text }) => (vendor.test(text) ? name : [])),
    [],
  )
})
