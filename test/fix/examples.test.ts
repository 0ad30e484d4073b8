// Each patch on its rule's bad example, through a file: by --fix if it is certain, and by SARIF's fixes in any case.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { applyPatch } from 'rfc6902'
import t from 'tap'
import { parse, stringify } from 'yaml'
import { exampleYaml } from '../../src/cli/example-yaml.js'
import { formatSarif } from '../../src/cli/formats/sarif.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { checkIn, fixIn } from '../support/fix.js'
import { folderWith } from '../support/folder.js'
import { decodeAsFile, reviewLast, storeWith } from '../support/review.js'
import { isSarif } from '../support/sarif.js'

const WRITERS = {
  block: manifest => stringify(manifest, { version: '1.1', aliasDuplicateObjects: false }),
  flow: manifest => exampleYaml([manifest]),
  json: manifest => JSON.stringify(manifest, null, 2),
}

/** To Kubernetes, a key with nothing below it is an empty map. */
const emptyAsMap = (_key, value) => value ?? {}

function withFixes(text, { runs: [{ results }] }) {
  const offset = (line, column) => text.split('\n', line - 1).reduce((sum, { length }) => sum + length + 1, column - 1)
  return results
    .flatMap(({ fixes = [] }) => fixes.flatMap(fix => fix.artifactChanges).flatMap(change => change.replacements))
    .map(({ deletedRegion: { startLine, startColumn, endLine, endColumn }, insertedContent }) => ({
      start: offset(startLine, startColumn),
      end: offset(endLine, endColumn),
      text: insertedContent.text,
    }))
    .sort((a, b) => b.start - a.start || b.end - a.end)
    .reduce((so, edit) => so.slice(0, edit.start) + edit.text + so.slice(edit.end), text)
}

t.test('the text after a patch holds the patched object', async t => {
  const folder = folderWith()
  for (const rule of builtInCatalogue.rules) {
    const { policy, given = [], bad } = rule.examples()
    const [state, manifest] = [[...given, ...bad.slice(0, -1)], bad.at(-1)]
    const patches = reviewLast([...state, manifest], policy, decodeAsFile).flatMap(({ patch }) => patch ?? [])
    if (patches.length === 0) continue
    const mended = JSON.parse(JSON.stringify(manifest))
    applyPatch(mended, structuredClone(patches.flatMap(({ ops }) => ops)))
    const store = storeWith(state, policy)
    for (const [style, write] of Object.entries(WRITERS)) {
      const [text, label] = [write(manifest), `${rule.id}, ${style}`]
      writeFileSync(join(folder, 'a.yaml'), text)
      const sarif = JSON.parse(formatSarif((await checkIn(folder, { store })).report))
      const offered = withFixes(text, sarif)
      t.strictSame([isSarif(sarif), parse(offered, emptyAsMap, { version: '1.1' })], [true, mended], label)
      const { read, report } = await fixIn(folder, { store })
      const isCertain = patches.every(({ safe }) => safe)
      t.strictSame([read('a.yaml'), report.findings.length === 0], [isCertain ? offered : text, isCertain], label)
    }
  }
})
