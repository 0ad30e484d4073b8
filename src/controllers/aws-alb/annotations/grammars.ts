import type { ValueParser } from '../../../model/value-parser.js'
import {
  anyText,
  inSeconds,
  integer,
  invalid,
  keyValueMap,
  listOfValues,
  matching,
  oneOf,
  splitList,
  valid,
} from '../../../toolkit/annotations/values.js'
import { quote } from '../../../util/text.js'
import { successCodesValue } from './success-codes.js'

/** The grammars of the ALB's plain annotations. */

/** `parser`, and then a test of its value that says what is wrong. */
function refined<Value>(
  parser: ValueParser<Value>,
  expects: string,
  problemOf: (value: Value) => string | undefined,
): ValueParser<Value> {
  return {
    expects,
    parse: text => {
      const parsed = parser.parse(text)
      const problem = parsed.ok ? problemOf(parsed.value) : undefined
      return problem === undefined ? parsed : invalid(problem)
    },
  }
}

const int32 = integer()

export const portValue = integer(1, 65535)
export const intervalValue = inSeconds(integer(5, 300))
export const timeoutValue = inSeconds(integer(2, 120))
export const thresholdValue = integer(2, 10)

export const schemeValue = oneOf(['internal', 'internet-facing'])
export const ipAddressTypeValue = oneOf(['ipv4', 'dualstack', 'dualstack-without-public-ipv4'])
export const protocolValue = oneOf(['HTTP', 'HTTPS'])

export const backendProtocolValue: ValueParser<string> = {
  expects: protocolValue.expects,
  parse: text =>
    /^(?:grpcs?|http2|h2c?)$/i.test(text)
      ? invalid('gRPC and HTTP/2 are chosen with backend-protocol-version')
      : protocolValue.parse(text),
}

export const TRAFFIC_PORT = 'traffic-port'
const portName = oneOf([TRAFFIC_PORT])

/** The empty name finds a Service's one unnamed port. */
export const checkPortValue: ValueParser<number | string> = {
  expects: `${TRAFFIC_PORT}, a number from 1 to 65535, or the name of a Service port`,
  parse: text => {
    if (/^[+-]?\d+$/.test(text)) return portValue.parse(text)
    return /^[a-z0-9-]{0,63}$/.test(text) ? valid(text) : portName.parse(text)
  },
}

export const frontendCheckPortValue: ValueParser<number | string> = {
  expects: `${TRAFFIC_PORT} or a number from 1 to 65535`,
  parse: text => (/^[+-]?\d+$/.test(text) ? portValue : portName).parse(text),
}

export const checkPathValue = matching(/^\/.{0,1023}$/s, 'a path that starts with "/", of up to 1024 characters')

export const frontendCodesValue = refined(successCodesValue, successCodesValue.expects, ranges =>
  ranges.some(({ from, to }) => from < 200 || to > 599) ? 'an NLB takes codes from 200 to 599' : undefined,
)

export const capacityValue = refined(keyValueMap, 'CapacityUnits=<whole number>', pairs => {
  const bad = [...pairs].find(([key, units]) => key !== 'CapacityUnits' || !int32.parse(units).ok)
  return bad && `${quote(bad.join('='))} is no capacity`
})

export const portMappingValue = refined(keyValueMap, '<NLB port>=<ALB port> pairs, such as "80=8080"', pairs => {
  const bad = [...pairs].flat().find(port => !int32.parse(port).ok)
  return bad === undefined ? undefined : `${quote(bad)} is not a port number`
})

/** Any text may be a Name tag. */
export const subnetsValue = refined(anyText, 'subnet IDs or Name tags, separated by commas', text =>
  splitList(text).length === 0 ? 'it names no subnet' : undefined,
)

// Only the frame of an ARN is checked: AWS adds partitions, regions and forms of ID.
export const certificatesValue = listOfValues(
  matching(/^arn:[^:\s]+:(?:acm|iam):\S+$/, 'the ARN of an ACM or IAM certificate'),
)
export const webAclArnValue = matching(/^(?:none|arn:[^:\s]+:wafv2:\S+)?$/, 'the ARN of a WAFv2 web ACL, or "none"')
export const authorityArnValue = matching(/^(?:arn:[^:\s]+:acm-pca:\S+)?$/, 'the ARN of a private CA')
export const prefixListsValue = listOfValues(matching(/^pl-/, 'a prefix list ID (pl-…)'))
export const allocationsValue = listOfValues(matching(/^eipalloc-/, 'an Elastic IP allocation ID (eipalloc-…)'))
export const poolValue = matching(/./s, 'the ID of a pool, or remove the annotation')
export const sslPolicyValue = matching(
  /^(?:ELBSecurityPolicy-\S+)?$/,
  'a policy name such as ELBSecurityPolicy-TLS13-1-2-2021-06',
)
