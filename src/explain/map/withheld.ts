import type { Finding } from '../../model/finding.js'
import { isWorkload, type Container } from '../../model/records.js'
import type { ClusterStore } from '../../store/store.js'
import { concat, mapDefined, NONE } from '../../util/collections.js'
import { printable, quote } from '../../util/text.js'

/** A map is passed around, so it leaves out values that `audit` prints for somebody who may read the objects anyway. */

const WITHHELD = '"…"'

/** Fields that hold a proxy's own configuration, or a value that may be a credential. */
const CONFIDENTIAL_FIELD =
  /sni+p+et|\/config-|lua|modsecurity|last-applied|header|cookie|password|token|conditions\.|acl\]/i
/** A condition such as `the header x-api-key is "…"` may be all that guards a route. */
const CONFIDENTIAL_CONDITION = /auth|token|secret|key|passw|verif|signature|session|cookie|acl/i

/** From the first quote to the last, as a value may hold quotes itself. */
function withoutValues(text: string): string {
  return text.replace(/["`].*["`]/s, WITHHELD)
}

export function conditionToShow(condition: string | undefined): string | undefined {
  return condition && CONFIDENTIAL_CONDITION.test(condition) ? withoutValues(condition) : condition
}

export function wordsToShow(finding: Finding): Pick<Finding, 'message' | 'fix'> {
  const { field, otherField = '', message, fix, undecided, object } = finding
  // An evaluation's error may quote whatever the rule read.
  if (undecided === 'failed') return { message: message.replace(/: .*/s, '.'), fix }
  const annotation = object.annotations.get(/^metadata\.annotations\[(.*)\]$/.exec(field)?.[1] ?? '') ?? ''
  const isConfidential = CONFIDENTIAL_FIELD.test(`${field} ${otherField}`) || /;\s*\}?\s*$/.test(annotation)
  if (isConfidential) return { message: withoutValues(message), fix: withoutValues(fix) }
  const withoutConditions = (text: string): string =>
    text.replace(
      /\b(?:header|query parameter|Headers?(?:Regexp)?\(|Query(?:Regexp)?\().*["`]/s,
      part => conditionToShow(part) ?? '',
    )
  return { message: withoutConditions(message), fix: withoutConditions(fix) }
}

/** Shorter values, such as `true` or `/`, hide nothing, and other settings have them too. */
const LEAST_WITHHELD = 8

function variablesOf({ commandLine }: Container): string[] {
  return mapDefined(commandLine?.env.values() ?? NONE, value =>
    value && value.length >= LEAST_WITHHELD ? quote(value) : undefined,
  )
}

/** For every text of the map: no password of a URL, no value of a container's variable, and no invisible character. */
export function textFilterFor(store: ClusterStore): (text: string) => string {
  const containers = concat([...store.resources()].filter(isWorkload), ({ containers }) => containers)
  const variables = new Set(concat(containers, variablesOf))
  return text =>
    printable(
      text
        .replace(/(?<= )".*?"(?=[\s,.;)]|$)/g, value => (variables.has(value) ? WITHHELD : value))
        .replace(/(?<=:\/\/)[^\s/"]*@/g, '…@')
        .replace(/(?<=:\/\/[^\s"?]{1,200}\?)[^\s"]+/g, query => (CONFIDENTIAL_CONDITION.test(query) ? '…' : query)),
    )
}
