import { Document, visit } from 'yaml'
import type { Manifest } from '../model/examples.js'

const LONGEST_FLOW = 110

/** Short collections go on one line, so that the part that matters stands out. */
function compactYaml(manifest: Manifest): string {
  const document = new Document(manifest, { compat: 'yaml-1.1', aliasDuplicateObjects: false })
  visit(document, {
    Collection(_key, node, path) {
      const json = JSON.stringify(node.toJSON())
      node.flow = path.length > 1 && json.length <= LONGEST_FLOW && !json.includes('"annotations"')
      return node.flow ? visit.SKIP : undefined
    },
    Pair(_key, { key }) {
      return String(key) === 'annotations' ? visit.SKIP : undefined
    },
  })
  return document.toString({ lineWidth: 0, flowCollectionPadding: false })
}

export function exampleYaml(manifests: readonly Manifest[]): string {
  return manifests.map(compactYaml).join('---\n')
}
