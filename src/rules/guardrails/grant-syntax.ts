/**
 * What a grant may hold. The policy's schema checks it, and `policy suggest` keeps to it. The first three end up in the
 * chart's schema, which Helm reads with Go's regexp package, so they have no lookarounds.
 */

function withNamespaceOnce(character: string): string {
  return String.raw`(${character}+|${character}*\{namespace\}${character}*)`
}

const IN_LABEL = '[A-Za-z0-9_-]'
const IN_SEGMENT = "A-Za-z0-9_~%:@,;=&!'-"

export const HOST_MATCH = new RegExp(
  String.raw`^(\*|(\*\.)?(${IN_LABEL}+\.)*${withNamespaceOnce(IN_LABEL)}(\.${IN_LABEL}+)*\.?)$`,
)
export const GROUP_MATCH = new RegExp(`^${withNamespaceOnce('[a-z0-9.*-]')}$`)
export const RESERVED_PATH = new RegExp(String.raw`^((/\.*[${IN_SEGMENT}][.${IN_SEGMENT}]*)+/?|/)$`)
export const NAMESPACE_NAME = /^(?!-)[a-z0-9-]{1,63}(?<!-)$/
