/** What a grant may hold. The policy's schema checks it, and `policy suggest` keeps to it. */

const ONCE = String.raw`(?!.*\{.*\{)`
const LABEL = String.raw`(?:[A-Za-z0-9_-]|\{namespace\})+`

export const HOST_MATCH = new RegExp(String.raw`^${ONCE}(\*|(\*\.)?${LABEL}(\.${LABEL})*\.?)$`)
export const GROUP_MATCH = new RegExp(String.raw`^${ONCE}(?:[a-z0-9.*-]|\{namespace\})+$`)
export const RESERVED_PATH = /^(?=\/)(?:\/(?!\.\.?(?:\/|$))[\w.~%:@,;=&!'-]+)*\/?$/
export const NAMESPACE_NAME = /^(?!-)[a-z0-9-]{1,63}(?<!-)$/
