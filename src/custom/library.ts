import { createRequire } from 'node:module'
import type * as Cel from '@bufbuild/cel'
import type * as Extensions from '@bufbuild/cel/ext'

/** The CEL library takes over 100 ms to load, so only a policy with custom rules loads it. `import()` cannot be awaited here. */

const load = createRequire(import.meta.url)
const loadCore: (name: '@bufbuild/cel') => typeof Cel = load
const loadExtensions: (name: '@bufbuild/cel/ext') => typeof Extensions = load

let core: typeof Cel | undefined

export function cel(): typeof Cel {
  return (core ??= loadCore('@bufbuild/cel'))
}

export function stringFunctions(): readonly Cel.CelFunc[] {
  return loadExtensions('@bufbuild/cel/ext').strings
}
