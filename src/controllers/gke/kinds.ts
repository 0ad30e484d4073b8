import { z } from 'zod'
import { customKind, itself } from '../../kinds/define.js'
import { integer, metadata, shapeParser, text, texts, withoutAnnotations } from '../../kinds/schema.js'
import type { ResourceKind } from '../../model/kind.js'
import type { Resource } from '../../model/resource.js'

const toggle = z.object({ enabled: z.boolean().nullish() }).nullish()

// Only these fields are kept: a BackendConfig may hold OAuth credentials.
const backendSettings = z.object({
  iap: toggle,
  cdn: toggle,
  sessionAffinity: z.object({ affinityType: text, affinityCookieTtlSec: integer }).nullish(),
  logging: z.object({ sampleRate: z.number().nullish() }).nullish(),
  healthCheck: z.object({ type: text, port: integer, requestPath: text }).nullish(),
})
const frontendSettings = z.object({
  redirectToHttps: z.object({ enabled: z.boolean().nullish(), responseCodeName: text }).nullish(),
})
const certificateSettings = z.object({ domains: texts })

interface Configured<Settings> extends Resource {
  readonly settings: Settings | undefined
}

export type BackendConfig = Configured<z.infer<typeof backendSettings>>

declare module '../../model/kind.js' {
  interface Indexables {
    gkeSettings: Configured<unknown>
  }
}

function settingsKind<Settings>(
  names: ReturnType<typeof customKind>,
  spec: z.ZodType<Settings>,
): ResourceKind<Configured<Settings>, 'gkeSettings'> {
  const parse = shapeParser(z.object({ metadata, spec: spec.nullish() }))
  return {
    ...names,
    hook: 'gkeSettings',
    watch: { need: 'optional' },
    decode(raw, namespace) {
      const { metadata, spec } = parse(raw)
      const meta = withoutAnnotations(metadata, namespace)
      return { kind: names.kind, apiGroup: names.group, ...meta, settings: spec ?? undefined }
    },
    subjectOf: itself,
  }
}

export const backendConfigKind = settingsKind(
  customKind('cloud.google.com/v1', 'BackendConfig', 'backendconfigs'),
  backendSettings,
)

export const frontendConfigKind = {
  ...settingsKind(customKind('networking.gke.io/v1beta1', 'FrontendConfig', 'frontendconfigs'), frontendSettings),
  knownInStateBy: 'group',
} as const

export const managedCertificateKind = {
  ...settingsKind(customKind('networking.gke.io/v1', 'ManagedCertificate', 'managedcertificates'), certificateSettings),
  knownInStateBy: 'group',
} as const
