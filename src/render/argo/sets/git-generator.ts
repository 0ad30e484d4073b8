import { join, posix } from 'node:path'
import { z } from 'zod'
import { distinct } from '../../../util/collections.js'
import { compareText } from '../../../util/text.js'
import { flag, list, mapping, parse, strings, text } from '../../declaration.js'
import { isFileIn, otherRepository, parseYaml, readText } from '../../declared-files.js'
import type { Repository } from '../../repository.js'
import type { Mapping } from '../../sources.js'
import { matching } from '../glob.js'
import { normalize } from './go-functions.js'
import type { Parameters, Templating } from './templating.js'

const patterns = list(z.object({ path: z.string(), exclude: flag }))

export const gitGenerator = z.object({
  repoURL: z.string(),
  directories: patterns,
  files: patterns,
  pathParamPrefix: text,
  values: strings.nullish(),
})
type GitGenerator = z.infer<typeof gitGenerator>

function selected(all: z.infer<typeof patterns>, find: (glob: string) => string[]): string[] {
  const excluded = new Set(all.flatMap(({ path, exclude }) => (exclude ? find(path) : [])))
  const included = all.flatMap(({ path, exclude }) => (exclude ? [] : find(path)))
  return distinct(included.filter(path => !excluded.has(path))).sort(compareText)
}

function pathParameters(isGo: boolean, prefix: string | undefined, path: string, filename?: string): Parameters {
  const basename = posix.basename(path)
  const segments = path.split('/')
  const names = {
    basename,
    basenameNormalized: normalize(basename),
    ...(filename && { filename, filenameNormalized: normalize(filename) }),
  }
  if (isGo) {
    const nested = { path: { path, segments, ...names } }
    return prefix ? { [prefix]: nested } : nested
  }
  const key = prefix ? `${prefix}.path` : 'path'
  return Object.fromEntries<string>([
    [key, path],
    ...Object.entries(names).map(([name, value]) => [`${key}.${name}`, value] as const),
    ...segments.map((segment, at) => [`${key}[${at}]`, segment] as const),
  ])
}

function contentsOf(file: string): Mapping[] {
  return parse(z.array(mapping), [parseYaml(file, readText(file)) ?? {}].flat(), file)
}

export function gitParameters(generator: GitGenerator, repository: Repository, templating: Templating): Parameters[] {
  const { repoURL, directories, files, pathParamPrefix } = generator
  const fixedPart = (directories[0] ?? files[0])?.path.replace(/[^/]*[*?[].*/s, '') ?? '.'
  if (!repository.isAt(repoURL, fixedPart)) throw otherRepository()
  // In both kinds of pattern, two stars mean no more than one. For files, a star matches slashes, as in git.
  const find = (glob: string, greedy: boolean): { path: string; isFolder: boolean }[] =>
    matching(repository, glob.replace(/\*+/g, '*'), greedy)
  const folders = selected(directories, glob =>
    find(glob, false).flatMap(({ path, isFolder }) => (isFolder && !/(^|\/)\./.test(path) ? [path] : [])),
  )
  const filesOf = (glob: string): string[] =>
    find(glob, true).flatMap(({ path }) => (isFileIn(repository, join(repository.root, path)) ? [path] : []))
  return directories.length > 0
    ? folders.map(path => pathParameters(templating.isGo, pathParamPrefix, path))
    : selected(files, filesOf).flatMap(path =>
        contentsOf(join(repository.root, path)).map(content => ({
          ...templating.parameters(content),
          ...pathParameters(templating.isGo, pathParamPrefix, posix.dirname(path), posix.basename(path)),
        })),
      )
}
