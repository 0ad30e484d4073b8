import { isDeepStrictEqual } from 'node:util'
import type { Limit, Protection, ProtectionType, Unmodelled } from '../../model/controls.js'
import type { Reason } from '../../model/hops.js'
import type { Metadata, StringMap } from '../../model/resource.js'
import { annotationField } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { splitList } from '../annotations/values.js'

/** For the `controls` of a controller that takes its settings as text, from annotations and a ConfigMap. */

export interface Setting extends Reason {
  readonly text: string
}

/** An empty value counts as absent. */
export type Lookup = (name: string) => Setting | undefined

function lookup(data: StringMap | undefined, prefix: string, place: string, field?: string): Lookup {
  return name => {
    const text = data?.get(prefix + name)?.trim()
    if (!text) return undefined
    return { text, because: `${name} is ${quote(text)}${place}`, field: field ?? annotationField(prefix + name) }
  }
}

/** `own`: the object whose route it is, where that may be another. */
export function annotationsIn(object: Metadata | undefined, prefix: string, own = object): Lookup {
  return object === own
    ? lookup(object?.annotations, prefix, '')
    : lookup(object?.annotations, prefix, ` on ${object?.key}`, 'metadata')
}

export function configIn(data: StringMap | undefined): Lookup {
  return lookup(data, '', " in the controller's ConfigMap", 'metadata')
}

/** What the ConfigMaps of the serving installations hold. Empty for none; undefined where one is unseen, or they differ. */
export function agreedConfig(configs: readonly (StringMap | undefined)[]): StringMap | undefined {
  if (configs.length === 0) return new Map()
  return configs.every(config => isDeepStrictEqual(config, configs[0])) ? configs[0] : undefined
}

export function unseen(what: string, content = ''): Unmodelled {
  return { what: `${what}, which cannot be seen`, content, mayDecide: true }
}

export function protection(type: ProtectionType, reason: Reason | undefined, against?: string): Protection[] {
  return reason ? [{ type, because: reason.because, field: reason.field, against }] : []
}

export function rangeList(type: 'allow-list' | 'deny-list', setting: Setting | undefined): Protection[] {
  return setting ? [{ type, because: setting.because, field: setting.field, ranges: splitList(setting.text) }] : []
}

/** `reference` is a name, or `namespace/name`. */
export function secretName(reference: string, namespace: string): string {
  return `Secret ${reference.includes('/') ? reference : `${namespace}/${reference}`}`
}

/** The first of the settings whose text can be read. */
export function limitFrom(
  settings: readonly (Setting | undefined)[],
  read: (text: string) => number | undefined,
): Limit | undefined {
  for (const setting of settings) {
    const value = setting && read(setting.text)
    if (setting && value !== undefined) return { value, because: setting.because, field: setting.field }
  }
  return undefined
}
