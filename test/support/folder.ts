import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import root from 'tap'

function write(folder, files) {
  mkdirSync(folder, { recursive: true })
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    if (typeof content === 'string' || Buffer.isBuffer(content)) writeFileSync(join(folder, name), content)
    else write(join(folder, name), content)
  }
}

/** Files for all tests of one file. `t.testdir` of the root test would be shared with every other file of the suite. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'ingress-guard-'))
  root.teardown(() => rmSync(folder, { recursive: true, force: true }))
  write(folder, files)
  return folder
}
