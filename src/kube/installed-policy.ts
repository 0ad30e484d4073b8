import { z } from 'zod'
import { keyOf } from '../model/resource.js'
import { concat } from '../util/collections.js'
import { listOf, quote } from '../util/text.js'
import type { Api } from './api.js'
import { ClusterError } from './credentials.js'
import { findInstalled, readInstalledPolicy } from './doctor/installed.js'
import { listOwnRegistrations, type Registration } from './registration.js'

export interface InstalledPolicy {
  /** `ConfigMap namespace/name`, or the Deployment if it is given no policy. */
  readonly origin: string
  readonly text: string
}

const deploymentList = z.object({ items: z.array(z.object({ metadata: z.object({ namespace: z.string() }) })) })

/** A registration by URL names no namespace, but the chart gives it the name of the Deployment. */
async function placesOf(
  api: Api,
  { metadata, webhooks }: Registration,
): Promise<{ namespace: string; name: string }[]> {
  const service = webhooks[0]?.clientConfig.service
  if (service) return [service]
  const { name } = metadata
  const list = await api.json({ path: '/apis/apps/v1/deployments', query: { fieldSelector: `metadata.name=${name}` } })
  const { items } = deploymentList.parse(list)
  if (items.length === 0)
    throw new ClusterError(`the webhook ${name} is registered by URL, and no Deployment has its name`)
  return items.map(item => ({ namespace: item.metadata.namespace, name }))
}

async function policyAt(api: Api, place: { namespace: string; name: string }): Promise<InstalledPolicy> {
  const deployment = `Deployment ${keyOf(place.namespace, place.name)}`
  const installed = await findInstalled(api, undefined, place)
  if (!installed) throw new ClusterError(`the webhook is registered, but there is no ${deployment}`)
  if (!installed.policy) return { origin: deployment, text: '' }
  const { file, source } = installed.policy
  if (!source) throw new ClusterError(`${deployment} reads it from ${quote(file)}, where no ConfigMap is mounted`)
  const origin = `ConfigMap ${keyOf(place.namespace, source.configMap)}`
  const text = await readInstalledPolicy(api, installed)
  if (text === undefined) throw new ClusterError(`there is no ${origin} with the key ${quote(source.key)}`)
  return { origin, text }
}

/** The policy of the webhook in this cluster, whatever its name and namespace. Throws if there is not exactly one. */
export async function findInstalledPolicy(api: Api): Promise<InstalledPolicy> {
  const places = await Promise.all((await listOwnRegistrations(api)).map(found => placesOf(api, found)))
  const policies = await Promise.all(concat(places, own => own.map(place => policyAt(api, place))))
  const [first] = policies
  if (!first) throw new ClusterError('no ValidatingWebhookConfiguration of this cluster belongs to ingress-guard')
  if (policies.every(({ text }) => text === first.text)) return first
  throw new ClusterError(
    `several installations have different policies: ${listOf(policies.map(({ origin }) => origin))}`,
  )
}
