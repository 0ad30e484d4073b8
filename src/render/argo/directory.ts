import { join } from 'node:path'
import { RENDER_BY_HAND, Unbuildable, type Attempt } from '../declaration.js'
import { entriesBelow, isFileIn, readText } from '../declared-files.js'
import type { Repository } from '../repository.js'
import type { FilesSource } from '../sources.js'
import { matcher } from './glob.js'
import type { DirectoryOptions } from './schema.js'

const MANIFEST_NAME = /\.(ya?ml|json|jsonnet)$/
const SKIP_MARK = '+argocd:skip-file-rendering'

export function filesSource(
  repository: Repository,
  folder: string,
  { recurse, include, exclude, disableExtensionFilter }: Partial<DirectoryOptions>,
  attempt: Attempt,
): FilesSource {
  const isIncluded = include === undefined ? () => true : matcher(include, true)
  const isExcluded = exclude === undefined ? () => false : matcher(exclude, true)
  const files = [...entriesBelow(folder, recurse ? Infinity : 1)]
    .filter(({ path }) => disableExtensionFilter === true || MANIFEST_NAME.test(path))
    .filter(({ path, isFolder }) => !isFolder && isIncluded(path) && !isExcluded(path))
    .flatMap(({ path }) =>
      attempt(() => {
        const file = join(folder, path)
        if (!isFileIn(repository, file))
          throw new Unbuildable(
            'An Argo CD Application deploys a link that leads to no file in this checkout. Correct it.',
          )
        if (readText(file).includes(SKIP_MARK)) return []
        if (file.endsWith('.jsonnet'))
          throw new Unbuildable(`The Jsonnet files of an Argo CD Application are not built. ${RENDER_BY_HAND}`)
        return [file]
      }),
    )
  return { type: 'files', files }
}
