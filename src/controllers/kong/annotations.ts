import { AnnotationTable, type AnnotationRow } from '../../model/annotation-table.js'
import { alsoUnder, type Features, type FeatureSupport } from '../../model/features.js'
import type { Ingress } from '../../model/records.js'
import type { ValueParser } from '../../model/value-parser.js'
import { rowsFor } from '../../toolkit/annotations/rows.js'
import {
  anyText,
  goBool,
  integer,
  invalid,
  listOfValues,
  matching,
  oneOf,
  splitList,
  valid,
} from '../../toolkit/annotations/values.js'

export const PREFIX = 'konghq.com/'

const protocol = oneOf(['http', 'https', 'grpc', 'grpcs', 'ws', 'wss', 'tls', 'tcp', 'tls_passthrough'])

function isName(text: string): boolean {
  return text.split(/[.-]/).every(part => /^[a-z0-9]+$/i.test(part))
}

function names(expects: string, accepts: (text: string) => boolean): ValueParser<string[]> {
  return listOfValues({ expects, parse: text => (accepts(text) ? valid(text.toLowerCase()) : invalid()) })
}

export const protocolList = listOfValues(protocol)
export const methodList = listOfValues(matching(/^[a-z]+$/i, 'a method such as GET'))
export const sniList = names('a host name without a wildcard', isName)
export const aliasList = names('a host name', text => isName(text.replace(/^\*\./, '').replace(/\.\*$/, '')))

const trueOrFalse = oneOf(['true', 'false'], { anyCase: true })
const anyCaseBool: ValueParser<boolean> = { ...goBool, parse: text => goBool.parse(text.toLowerCase()) }

export const kongAnnotations = new AnnotationTable<AnnotationRow>(PREFIX, {
  // A bad list of protocols is not passed over, so it has a rule of its own.
  ...rowsFor(['protocols', 'headers.*', 'headers-separator', 'regex-prefix', 'rewrite'], {
    on: 'Ingress',
    value: anyText,
  }),
  methods: { on: 'Ingress', value: methodList },
  snis: { on: 'Ingress', value: sniList, identifier: true },
  'host-aliases': { on: 'Ingress', value: aliasList, identifier: true },
  ...rowsFor(['strip-path', 'preserve-host'], { on: 'Ingress', value: trueOrFalse }),
  ...rowsFor(['request-buffering', 'response-buffering'], { on: 'Ingress', value: anyCaseBool }),
  'https-redirect-status-code': { on: 'Ingress', value: oneOf(['301', '302', '307', '308', '426']) },
  'regex-priority': { on: 'Ingress', value: integer() },
  'path-handling': { on: 'Ingress', value: oneOf(['v0', 'v1']) },

  protocol: { on: 'Service', value: protocol },
  path: { on: 'Service', value: matching(/^\//, 'a path that starts with "/"') },
  ...rowsFor(['connect-timeout', 'read-timeout', 'write-timeout'], {
    on: 'Service',
    value: { ...integer(), expects: 'a whole number of milliseconds, with no unit' },
  }),
  ...rowsFor(['retries', 'tls-verify-depth'], { on: 'Service', value: integer() }),
  'tls-verify': { on: 'Service', value: goBool },
  ...rowsFor(
    ['host-header', 'client-cert', 'ca-certificates-secrets', 'ca-certificates-configmaps', 'upstream-policy'],
    { on: 'Service', value: anyText },
  ),

  ...rowsFor(['plugins', 'tags', 'override'], { on: 'both', value: anyText }),
})

export function annotation({ annotations }: Ingress, name: string): string | undefined {
  return annotations.get(PREFIX + name)
}

/** The further hosts that an Ingress asks for, in lower case. Malformed ones too: the expression router takes them all. */
export function hostAliases(ingress: Ingress): string[] {
  return [...new Set(splitList(annotation(ingress, 'host-aliases')?.toLowerCase() ?? ''))]
}

// The plugins annotation does not say what its plugins do, so it is the key of no feature.
function plugin(name: string): FeatureSupport {
  return { keys: [], how: `a KongPlugin of type ${name}, named in ${PREFIX}plugins` }
}

function onDependency(name: string): FeatureSupport {
  return { keys: [], how: `${PREFIX}${name} on the backend Service` }
}

export const features: Features = {
  'basic-auth': plugin('basic-auth'),
  'external-auth': plugin('openid-connect or jwt'),
  'client-certificate': plugin('mtls-auth'),
  'allow-list': plugin('ip-restriction'),
  'rate-limit': plugin('rate-limiting'),
  redirect: plugin('redirect'),
  'body-size': plugin('request-size-limiting'),
  cors: plugin('cors'),
  'https-redirect': {
    keys: [`${PREFIX}https-redirect-status-code`, 'ingress.kubernetes.io/force-ssl-redirect'],
    how: `${PREFIX}protocols: https with ${PREFIX}https-redirect-status-code`,
  },
  rewrite: { keys: [`${PREFIX}strip-path`, `${PREFIX}rewrite`] },
  regex: { keys: [`${PREFIX}regex-prefix`], how: 'an ImplementationSpecific path that starts with /~' },
  buffering: { keys: [`${PREFIX}response-buffering`, `${PREFIX}request-buffering`] },
  'connect-timeout': onDependency('connect-timeout'),
  'read-timeout': onDependency('read-timeout'),
  'send-timeout': onDependency('write-timeout'),
  'backend-protocol': onDependency('protocol'),
  'load-balancing': onDependency('upstream-policy'),
  affinity: onDependency('upstream-policy'),
  extension: alsoUnder(PREFIX, 'plugins'),
  'deny-list': { keys: [], how: `a KongPlugin of type ip-restriction, named in ${PREFIX}plugins` },
  'token-auth': { keys: [], how: `a KongPlugin of type jwt or key-auth, named in ${PREFIX}plugins` },
  headers: {
    keys: [],
    how: `a KongPlugin of type request-transformer or response-transformer, named in ${PREFIX}plugins`,
  },
  conditions: alsoUnder(PREFIX, 'methods headers.*'),
  alias: alsoUnder(PREFIX, 'host-aliases'),
  retries: { ...alsoUnder(PREFIX, 'retries'), how: `${PREFIX}retries on the backend Service` },
}
