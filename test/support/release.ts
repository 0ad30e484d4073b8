import { execFileSync, spawnSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { folderWith } from './folder.js'

/** The commit of the first release, which runs beside this one during an upgrade. */
export const FIRST_RELEASE = 'e42a620'

export function whyNoFirstRelease() {
  const { status } = spawnSync('git', ['cat-file', '-e', FIRST_RELEASE])
  return status === 0 ? false : `commit ${FIRST_RELEASE} is not in this clone`
}

function firstReleaseFiles(...paths) {
  const folder = folderWith()
  const archive = join(folder, 'source.tar')
  execFileSync('git', ['archive', '--output', archive, FIRST_RELEASE, ...paths])
  execFileSync('tar', ['-xf', archive, '-C', folder])
  return folder
}

/** Node's arguments that run the first release from its source, on today's packages. */
export function firstReleaseMain() {
  const folder = firstReleaseFiles('src', 'package.json', 'tsconfig.json')
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'))
  return ['--import=tsx', join(folder, 'src/main.ts')]
}

export function firstReleaseChart() {
  return join(firstReleaseFiles('manifests/chart'), 'manifests/chart')
}
