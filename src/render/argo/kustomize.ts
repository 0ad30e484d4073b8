import type { Mapping } from '../sources.js'
import type { KustomizeOptions } from './schema.js'

/** `name`, `name:tag` or `name@digest`, with `old=` before it to replace another name. */
function imageOf(written: string): Mapping {
  const equals = written.indexOf('=')
  const [tagged = '', digest] = written.slice(equals + 1).split('@')
  const [name, newTag] = tagged.split(/:(?=[^:/]*$)/)
  return {
    ...(equals < 0 ? { name } : { name: written.slice(0, equals), newName: name }),
    ...(newTag && { newTag }),
    ...(digest && { digest }),
  }
}

/** What Argo CD's `kustomize edit` commands write, but for the components. */
export function kustomizationFields(options: KustomizeOptions, expand: (text: string) => string): Mapping {
  const { namespace, namePrefix, nameSuffix, replicas, patches, commonLabels, commonAnnotations } = options
  const expanded = (pairs: Record<string, string>): Mapping =>
    Object.fromEntries(Object.entries(pairs).map(([key, value]) => [key, expand(value)]))
  return {
    namespace,
    namePrefix,
    nameSuffix,
    replicas,
    patches,
    images: options.images.map(expand).map(imageOf),
    labels: commonLabels && [
      {
        pairs: expanded(commonLabels),
        includeSelectors: !options.labelWithoutSelector,
        includeTemplates: options.labelIncludeTemplates ?? false,
      },
    ],
    commonAnnotations:
      commonAnnotations && options.commonAnnotationsEnvsubst ? expanded(commonAnnotations) : commonAnnotations,
  }
}
