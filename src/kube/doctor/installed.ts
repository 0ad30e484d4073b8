import { z } from 'zod'
import { configMapKind } from '../../kinds/config-map.js'
import { flag } from '../../toolkit/installation/command-line.js'
import type { Api } from '../api.js'
import { containerShape, policyMountOf, volumeShape, type PolicyMount } from '../policy-mount.js'
import type { Webhook } from '../registration.js'
import { pathOf } from '../watch-specs.js'

/** What the Deployment says of how `serve` runs. */
export interface Installed {
  readonly namespace: string
  readonly serviceAccount: string
  /** The Secret with the CA, or the one that is mounted. Absent if it cannot be told. */
  readonly secret: string | undefined
  readonly policy: PolicyMount | undefined
  readonly selfManaged: boolean
  readonly checksCallers: boolean
  readonly reserves: boolean
  readonly audits: boolean
  readonly readsSecrets: boolean
}

const podSpec = z.object({
  serviceAccountName: z.string().default('default'),
  containers: z.array(containerShape),
  volumes: z.array(volumeShape).default([]),
})
const deploymentShape = z.object({ spec: z.object({ template: z.object({ spec: podSpec }) }) })

/** The chart gives the Deployment the name of its Service. Nothing, if there is none. */
export async function findInstalled(
  api: Api,
  webhook: Webhook | undefined,
  fallback: { namespace: string; name: string },
): Promise<Installed | undefined> {
  const { namespace, name } = webhook?.clientConfig.service ?? fallback
  const raw = await api.find({ path: `/apis/apps/v1/namespaces/${namespace}/deployments/${name}` })
  if (raw === undefined) return undefined
  const { serviceAccountName, containers, volumes } = deploymentShape.parse(raw).spec.template.spec
  const container = containers.find(({ args }) => args.includes('serve'))
  const args = container?.args ?? []
  const valueOf = (option: string): string | undefined => flag({ args, env: new Map() }, option)?.value
  const selfManaged = valueOf('tls-cert-file') === undefined
  return {
    namespace,
    serviceAccount: serviceAccountName,
    secret: selfManaged
      ? (valueOf('ca-secret') ?? 'ingress-guard-ca')
      : volumes.find(({ secret }) => secret)?.secret?.secretName,
    policy: container && policyMountOf(container, volumes),
    selfManaged,
    checksCallers: valueOf('client-ca-file') !== undefined,
    reserves: valueOf('claims') !== 'off',
    readsSecrets: valueOf('read-secrets') === 'on',
    audits: valueOf('audit-interval') !== '0',
  }
}

const policyMapShape = z.object({ data: z.record(z.string(), z.string()) })

/** The text of the policy that the replicas mount. Undefined if there is none. */
export async function readInstalledPolicy(api: Api, { namespace, policy }: Installed): Promise<string | undefined> {
  if (!policy?.source) return undefined
  const { configMap, key } = policy.source
  const raw = await api.find({ path: `${pathOf({ type: configMapKind, namespace })}/${configMap}` })
  return policyMapShape.safeParse(raw).data?.data[key]
}
