import { z } from 'zod'
import type { Api } from './api.js'
import { pathOf, type Collection } from './watch-specs.js'

/** Our ValidatingWebhookConfiguration. */

export const REGISTRATIONS: Collection['type'] = {
  group: 'admissionregistration.k8s.io',
  version: 'v1',
  plural: 'validatingwebhookconfigurations',
}

const strings = z.array(z.string()).default([])

const webhookShape = z.object({
  name: z.string(),
  failurePolicy: z.string(),
  sideEffects: z.string(),
  clientConfig: z.object({
    caBundle: z.string().optional(),
    url: z.string().optional(),
    service: z.object({ namespace: z.string(), name: z.string(), port: z.number().default(443) }).optional(),
  }),
  rules: z.array(z.object({ apiGroups: strings, resources: strings, operations: strings })).default([]),
  namespaceSelector: z.unknown().optional(),
})

const registrationShape = z.object({
  metadata: z.object({ name: z.string(), resourceVersion: z.string() }),
  webhooks: z.array(webhookShape).default([]),
})

export type Webhook = z.infer<typeof webhookShape>
export type Registration = z.infer<typeof registrationShape>

function pathTo(name: string): string {
  return `${pathOf({ type: REGISTRATIONS })}/${encodeURIComponent(name)}`
}

export async function readRegistration(
  api: Api,
  name: string,
  signal?: AbortSignal,
): Promise<Registration | undefined> {
  const raw = await api.find({ path: pathTo(name), signal })
  return raw === undefined ? undefined : registrationShape.parse(raw)
}

const registrationList = z.object({ items: z.array(registrationShape) })

/** A release may have any name, but its webhooks are always in our domain. */
export async function listOwnRegistrations(api: Api): Promise<Registration[]> {
  const { items } = registrationList.parse(await api.json({ path: pathOf({ type: REGISTRATIONS }) }))
  return items.filter(({ webhooks }) => webhooks.some(({ name }) => name.endsWith('.ingress-guard.internal')))
}

/** Touches no other field, so a deploy tool keeps owning the rest. Fails with 409 if it has changed since it was read. */
export async function writeCaBundle(
  api: Api,
  { metadata, webhooks }: Registration,
  caBundle: string,
  signal: AbortSignal,
): Promise<void> {
  const body = {
    metadata: { resourceVersion: metadata.resourceVersion },
    webhooks: webhooks.map(({ name }) => ({ name, clientConfig: { caBundle } })),
  }
  await api.json({ method: 'PATCH', path: pathTo(metadata.name), body, signal })
}
