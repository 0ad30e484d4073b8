import { z } from 'zod'
import type { Requester } from '../model/view.js'
import { firstIssue } from '../util/zod-issue.js'

/** A body that is no AdmissionReview. */
export class BadRequest extends Error {
  readonly statusCode = 400
}

const schema = z.compile(
  z.object({
    apiVersion: z.literal('admission.k8s.io/v1'),
    kind: z.literal('AdmissionReview'),
    request: z.object({
      uid: z.string().min(1),
      kind: z.object({ group: z.string().default(''), version: z.string().default('v1'), kind: z.string() }),
      subResource: z.string().nullish(),
      name: z.string().nullish(),
      namespace: z.string().nullish(),
      operation: z.enum(['CREATE', 'UPDATE', 'DELETE', 'CONNECT']),
      userInfo: z.object({ username: z.string().nullish(), groups: z.array(z.string()).nullish() }).nullish(),
      object: z.unknown().optional(),
      oldObject: z.unknown().optional(),
      dryRun: z.boolean().nullish(),
    }),
  }),
)

export type AdmissionRequest = z.infer<typeof schema>['request']

export function parseAdmissionRequest(body: unknown): AdmissionRequest {
  const result = schema.safeParse(body)
  if (result.success) return result.data.request
  const { field, problem } = firstIssue(result.error)
  throw new BadRequest(`not an AdmissionReview: ${field || 'the body'}: ${problem}`)
}

export function requesterOf({ userInfo }: AdmissionRequest): Requester {
  return { user: userInfo?.username ?? undefined, groups: userInfo?.groups ?? undefined, now: Date.now() }
}
