import { readFileSync } from 'node:fs'
import { eventually } from '../../test/support/process.js'
import type { Stage } from '../support/stage.js'
import { ingressOf } from '../workload/apps.js'
import { sibling } from '../workload/reviews.js'
import type { FilledCluster } from './filled.js'

const FOR_FLOOR = 'bench/floor'

export function forFloor(manifest) {
  return {
    ...manifest,
    metadata: { ...manifest.metadata, labels: { ...manifest.metadata.labels, [FOR_FLOOR]: 'true' } },
  }
}

/** The shipped registration twice: what `forFloor` has marked goes to the floor, all else to ingress-guard. */
export async function registerBoth(stage: Stage, cluster: FilledCluster, urls: { guard: string; floor: string }) {
  const { plane, registration, client, stored } = cluster
  const registrationOf = (name: string, url: string, operator: string) => ({
    ...registration,
    metadata: { name },
    webhooks: registration.webhooks.map(webhook => ({
      ...webhook,
      clientConfig: { url: `${url}/validate`, caBundle: readFileSync(stage.tls.certFile, 'base64') },
      objectSelector: { matchExpressions: [{ key: FOR_FLOOR, operator }] },
    })),
  })
  // The API server takes them up in this order, so the second proves the first.
  await plane.seed([
    registrationOf('floor', urls.floor, 'Exists'),
    registrationOf('ingress-guard', urls.guard, 'DoesNotExist'),
  ])
  const probe = ingressOf({ ...sibling(stored[0], 'probe'), backend: 'none' })
  await eventually('the registration to take effect', async () =>
    (await client.create(probe, { dryRun: 'All' })).said.includes('backend-service-missing'),
  )
}
