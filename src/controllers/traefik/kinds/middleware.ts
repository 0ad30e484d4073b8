import { z } from 'zod'
import { customKind, itself } from '../../../kinds/define.js'
import { metadata, shapeParser, text, texts, withoutAnnotations } from '../../../kinds/schema.js'
import type { ResourceKind } from '../../../model/kind.js'
import type { Resource } from '../../../model/resource.js'

const GROUP = 'traefik.io'
export const MIDDLEWARE_VERSION = `${GROUP}/v1alpha1`

/** What a Middleware does to a path. `unknown`: it may change it, or what the backend makes of it. */
export type PathEffect =
  | { readonly type: 'none' | 'unknown' }
  | { readonly type: 'stripPrefix'; readonly prefixes: readonly string[] }
  | { readonly type: 'addPrefix' | 'replacePath'; readonly text: string }
  | { readonly type: 'replacePathRegex'; readonly regex: string; readonly replacement: string }

/** The rest of its spec may hold credentials, and is not kept. */
export interface Middleware extends Resource {
  readonly effect: PathEffect
  /** It is a redirect, or a chain that may hold one. */
  readonly mayRedirect: boolean
}

declare module '../../../model/kind.js' {
  interface Indexables {
    traefikMiddleware: Middleware
  }
}

const KEEP_THE_PATH = new Set([
  'basicAuth',
  'buffering',
  'circuitBreaker',
  'compress',
  'contentType',
  'digestAuth',
  'forwardAuth',
  'headers',
  'inFlightReq',
  'ipAllowList',
  'ipWhiteList',
  'passTLSClientCert',
  'rateLimit',
  'redirectScheme',
  'retry',
])

const spec = z.looseObject({
  stripPrefix: z.object({ prefixes: texts }).nullish(),
  addPrefix: z.object({ prefix: text }).nullish(),
  replacePath: z.object({ path: text }).nullish(),
  replacePathRegex: z.object({ regex: text, replacement: text }).nullish(),
  headers: z.object({ customRequestHeaders: z.record(z.string(), z.unknown()).nullish() }).nullish(),
})

function effectOf(given: z.infer<typeof spec>): PathEffect {
  const { stripPrefix, addPrefix, replacePath, replacePathRegex, headers } = given
  const [type = '', ...further] = Object.keys(given)
  // Some applications take their prefix from a header.
  const namesPrefix = Object.keys(headers?.customRequestHeaders ?? {}).some(name => /prefix|script|path/i.test(name))
  if (further.length > 0 || namesPrefix) return { type: 'unknown' }
  if (stripPrefix?.prefixes) return { type: 'stripPrefix', prefixes: stripPrefix.prefixes }
  if (addPrefix?.prefix) return { type: 'addPrefix', text: addPrefix.prefix }
  if (replacePath?.path) return { type: 'replacePath', text: replacePath.path }
  if (replacePathRegex?.regex && replacePathRegex.replacement)
    return { type: 'replacePathRegex', regex: replacePathRegex.regex, replacement: replacePathRegex.replacement }
  return { type: KEEP_THE_PATH.has(type) ? 'none' : 'unknown' }
}

const parse = shapeParser(z.object({ metadata, spec: spec.nullish() }))

export const middlewareKind: ResourceKind<Middleware, 'traefikMiddleware'> = {
  ...customKind(MIDDLEWARE_VERSION, 'Middleware', 'middlewares'),
  hook: 'traefikMiddleware',
  watch: { need: 'optional' },
  knownInStateBy: 'kind',
  subjectOf: itself,
  decode(raw, namespace) {
    const { metadata, spec } = parse(raw)
    return {
      kind: 'Middleware',
      ...withoutAnnotations(metadata, namespace),
      apiGroup: GROUP,
      effect: effectOf(spec ?? {}),
      mayRedirect: ['redirectScheme', 'redirectRegex', 'chain'].some(type => spec?.[type]),
    }
  },
}
