import { readDocuments } from '../input/documents.js'
import { normalText } from '../input/encoding.js'
import { isMapping } from '../util/collections.js'
import type { Rendered } from './sources.js'
import { BuildError } from './workspace.js'

export interface Printed extends Rendered {
  /** The document, with its comments. */
  readonly text: string
}

// Most of the bytes that charts print, and nothing reads them.
const BULKY = /^kind: *["']?(?:CustomResourceDefinition|(?:Cluster)?Role(?:Binding)?|PrometheusRule)["']? *$/m

/** The objects that a tool printed. `locate` points into that output, under `name`. Throws a BuildError. */
export function renderedObjects(name: string, output: string): Printed[] {
  const objects: Printed[] = []
  for (const document of readDocuments(name, normalText(output), text => !BULKY.test(text))) {
    if ('error' in document) throw new BuildError(`the output is not valid YAML: ${document.error.message}`, true)
    const { value, locate, text } = document
    if (isMapping(value)) objects.push({ value, locate, text })
  }
  return objects
}
