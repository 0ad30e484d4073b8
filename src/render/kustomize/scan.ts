/** What Flux lists in the kustomization that it makes up for a folder without one. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import ignore from 'ignore'
import { kustomizationFileIn } from '../../input/kustomization.js'
import { compareText } from '../../util/text.js'

/** What Flux's source-controller keeps out of what it hands on. */
const NEVER_LISTED = new Set([
  ...['.git', '.github', '.circleci', '.travis.yml', '.gitlab-ci.yml', 'appveyor.yml', '.drone.yml', 'cloudbuild.yaml'],
  ...['codeship-services.yml', 'codeship-steps.yml', '.goreleaser.yml', '.sops.yaml', '.flux.yaml'],
])

/** Whether one `.sourceignore` drops a file. Undefined where it says nothing. */
type Verdict = (file: string) => boolean | undefined

function sourceIgnoreIn(folder: string): Verdict[] {
  const file = join(folder, '.sourceignore')
  if (!existsSync(file) || !statSync(file).isFile()) return []
  const patterns = ignore.default({ ignorecase: false }).add(readFileSync(file, 'utf8'))
  return [
    path => {
      const { ignored, unignored } = patterns.test(relative(folder, path))
      return ignored || unignored ? ignored : undefined
    },
  ]
}

/** The folders above one, nearest first, up to the top of the checkout or else the working directory. */
function foldersAbove(folder: string): string[] {
  const chain = [resolve(folder)]
  for (let at = resolve(folder); at !== dirname(at); at = dirname(at)) chain.push(dirname(at))
  const top = chain.findIndex(at => existsSync(join(at, '.git')))
  return chain.slice(1, 1 + (top < 0 ? chain.indexOf(resolve('.')) : top))
}

function scan(folder: string, above: readonly Verdict[]): string[] {
  const verdicts = [...sourceIgnoreIn(folder), ...above]
  const isKept = (file: string): boolean => !verdicts.map(drops => drops(file)).find(drops => drops !== undefined)
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NEVER_LISTED.has(name))
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap(entry => {
      const path = join(folder, entry.name)
      if (!entry.isDirectory()) return /\.ya?ml$/.test(entry.name) && isKept(path) ? [path] : []
      const kustomization = kustomizationFileIn(path)
      return kustomization && isKept(kustomization) ? [path] : scan(path, verdicts)
    })
}

/** The YAML files below a folder, and the folders with a kustomization, which are not entered. */
export function manifestsBelow(folder: string): string[] {
  return scan(folder, foldersAbove(folder).flatMap(sourceIgnoreIn))
}
