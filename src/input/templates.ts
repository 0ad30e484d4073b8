export const UNRENDERED =
  'an unrendered template ({{ ... }}); render it first, as in: helm template RELEASE CHART | ingress-guard check -'

/** The offset of the first `{{` that starts a key or a value, which YAML never allows. */
export function findBareTemplate(text: string): number | undefined {
  if (!text.includes('{{')) return undefined
  let blockIndent = Infinity
  for (const { index, 0: line } of text.matchAll(/[^\n]+/g)) {
    const indent = line.search(/\S/)
    if (indent < 0 || indent > blockIndent) continue
    if (/^[\s-]*\{\{/.test(line) || /^[^#'"]*: \{\{/.test(line)) return index + line.indexOf('{{')
    blockIndent = /[:-] [|>][-+\d]{0,2}\s*$/.test(line) ? indent : Infinity
  }
  return undefined
}
