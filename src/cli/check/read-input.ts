import { readManifests } from '../../input/manifests.js'
import type { Input } from '../../input/targets.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { CheckOptions } from './options.js'

export async function readInput(paths: readonly string[], options: CheckOptions, catalogue: Catalogue): Promise<Input> {
  const { resources, errors } = await readManifests(
    paths,
    { catalogue, namespace: options.namespace },
    options.skipForeign,
  )
  return { targets: [{ name: undefined, resources }], errors, omissions: [] }
}
