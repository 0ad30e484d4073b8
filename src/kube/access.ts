import { z } from 'zod'
import type { Api } from './api.js'

export interface Access {
  readonly verb: string
  readonly group: string
  readonly resource: string
  readonly subresource?: string
  /** Absent: in all of them. */
  readonly namespace?: string | undefined
  readonly name?: string | undefined
}

const accessReview = z.object({ status: z.object({ allowed: z.boolean() }) })

/** Asks the authorizer about a ServiceAccount. Nothing is stored. */
export async function mayDo(
  api: Api,
  account: { namespace: string; name: string },
  resourceAttributes: Access,
): Promise<boolean> {
  const spec = {
    user: `system:serviceaccount:${account.namespace}:${account.name}`,
    groups: ['system:serviceaccounts', `system:serviceaccounts:${account.namespace}`, 'system:authenticated'],
    resourceAttributes,
  }
  const answer = await api.json({
    method: 'POST',
    path: '/apis/authorization.k8s.io/v1/subjectaccessreviews',
    body: { spec },
  })
  return accessReview.parse(answer).status.allowed
}
