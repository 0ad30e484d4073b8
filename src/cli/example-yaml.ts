import { Document, visit } from 'yaml'

const LONGEST_FLOW = 110

/** Short collections go on one line, so that the part that matters stands out. */
function compactYaml(value: object): string {
  const document = new Document(value, { compat: 'yaml-1.1', aliasDuplicateObjects: false })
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

export function exampleYaml(documents: readonly object[]): string {
  return documents.map(compactYaml).join('---\n')
}
