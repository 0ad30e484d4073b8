import { z } from 'zod'
import { customKind, itself } from '../../../kinds/define.js'
import { metadata, shapeParser, text, texts, withoutAnnotations } from '../../../kinds/schema.js'
import type { ResourceKind } from '../../../model/kind.js'
import { GROUP, type Middleware } from '../../../toolkit/shared/traefik-middlewares.js'

export type { Middleware }

export const MIDDLEWARE_VERSION = `${GROUP}/v1alpha1`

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

function effectOf(given: z.infer<typeof spec>): Middleware['effect'] {
  const { stripPrefix, addPrefix, replacePath, replacePathRegex, headers } = given
  const [type = '', ...further] = Object.keys(given)
  // Some applications take their prefix from a header.
  const namesPrefix = Object.keys(headers?.customRequestHeaders ?? {}).some(name => /prefix|script|path/i.test(name))
  if (further.length > 0 || namesPrefix) return { type: 'unknown', config: undefined }
  if (
    stripPrefix?.prefixes ||
    addPrefix?.prefix ||
    replacePath?.path ||
    (replacePathRegex?.regex && replacePathRegex.replacement)
  )
    return { type, config: given[type] }
  return { type: KEEP_THE_PATH.has(type) ? 'none' : 'unknown', config: undefined }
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
