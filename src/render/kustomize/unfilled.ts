/** Replacements and `vars` copy values from one object to others. Without that object, the others keep placeholders. */
import { fieldsAt, textAt, valueAt } from '../../input/kustomization.js'
import { below, replacementsIn } from './documents.js'
import type { Layer } from './layer.js'

/** Leaves out the replacements whose source is lost. False if that changes nothing. */
export function dropReplacements(layer: Layer, isLost: (source: unknown) => boolean): boolean {
  const { kustomization, lostReplacements: lost } = layer
  const { folder, fields, locate } = kustomization
  const before = lost.size
  for (const { steps, value } of fieldsAt(fields, 'replacements.*')) {
    const all = replacementsIn({ folder, fields: value, locate: below(locate, steps) }).map(one => one.fields)
    for (const one of all) if (isLost(valueAt(one, 'source'))) lost.add(JSON.stringify(one))
    const kept = all.filter(one => !lost.has(JSON.stringify(one)))
    if (kept.length < all.length) layer.edits.replace(steps, ...kept)
  }
  return lost.size > before
}

/** The same for `vars`. */
export function dropVars(layer: Layer, isLost: (source: unknown, name: string) => boolean): boolean {
  const before = layer.lostVars.size
  for (const { steps, value } of fieldsAt(layer.kustomization.fields, 'vars.*')) {
    const name = textAt(value, 'name') ?? ''
    if (!isLost(valueAt(value, 'objref'), name)) continue
    layer.lostVars.add(name)
    layer.edits.replace(steps)
  }
  return layer.lostVars.size > before
}
