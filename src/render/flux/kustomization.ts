import { z } from 'zod'
import { appName, flag, list, mapping, parse, text } from '../declaration.js'
import type { DeployContext, Deployed } from '../deployer.js'
import { componentsIn, overlaid } from '../overlay.js'
import type { App } from '../sources.js'
import { commonSpec, destinationOf, folderOf, sourceReference, withCommonMetadata } from './common.js'
import { postBuild, substituted, variablesOf } from './substitution.js'

const kustomizationSpec = commonSpec.extend({
  sourceRef: sourceReference,
  path: text,
  namePrefix: text,
  nameSuffix: text,
  patches: list(z.object({ patch: z.string(), target: mapping.nullish() })),
  // These two are gone from v1.
  patchesStrategicMerge: list(mapping),
  patchesJson6902: list(z.object({ patch: z.array(mapping), target: mapping })),
  images: list(mapping),
  components: list(z.string()),
  ignoreMissingComponents: flag,
  postBuild: postBuild.nullish(),
})

export function readKustomization(object: Deployed, context: DeployContext): App {
  const spec = parse(kustomizationSpec, object.value['spec'], 'spec')
  const folder = folderOf(spec.sourceRef, spec.path ?? '.', object.namespace, context)
  const fields = {
    namespace: spec.targetNamespace,
    namePrefix: spec.namePrefix,
    nameSuffix: spec.nameSuffix,
    patches: [
      ...spec.patches,
      ...spec.patchesStrategicMerge.map(patch => ({ patch: JSON.stringify(patch) })),
      ...spec.patchesJson6902.map(({ patch, target }) => ({ patch: JSON.stringify(patch), target })),
    ],
    images: spec.images,
    components: componentsIn(context.repository, folder, spec),
  }
  const variables = spec.postBuild && variablesOf(spec.postBuild, object.namespace, context)
  return {
    name: appName(object),
    sources: [
      overlaid(folder, fields, steps =>
        object.locate(['spec', ...(steps[0] === 'namespace' ? ['targetNamespace'] : steps)]),
      ),
    ],
    namespace: spec.targetNamespace,
    destination: destinationOf(spec, object.namespace),
    postBuild: ({ value, locate }) => ({
      value: withCommonMetadata(variables ? substituted(value, variables) : value, spec),
      locate,
    }),
  }
}
