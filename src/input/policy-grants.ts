/** `hosts` and `albGroups` of the policy file. */
import { z } from 'zod'
import type { Grant } from '../model/policy.js'
import { normalHost } from '../toolkit/routing/host-patterns.js'
import { scope, toScope } from './policy-fields.js'

function grant(match: z.ZodString): z.ZodObject<typeof scope & { match: z.ZodString }, z.core.$strict> {
  return z
    .strictObject({ match, ...scope })
    .refine(entry => entry.namespaces ?? entry.namespaceLabels ?? entry.exceptNamespaces, {
      error: 'needs namespaces or namespaceLabels; write namespaces: [] for nobody',
    })
}

const hostPattern = z
  .string()
  .regex(/^(\*|(\*\.)?[A-Za-z0-9_-]+(\.[A-Za-z0-9_-]+)*\.?)$/, 'expected a host, "*.domain" or "*"')
const groupPattern = z.string().regex(/^[a-z0-9.*-]+$/, 'expected a group name or a glob, in lower case')

export const hostGrant = grant(hostPattern)
export const groupGrant = grant(groupPattern)

export function toHostGrant(entry: z.infer<typeof hostGrant>): Grant {
  return { match: normalHost(entry.match), ...toScope(entry) }
}

export function toGroupGrant(entry: z.infer<typeof groupGrant>): Grant {
  return { match: entry.match, ...toScope(entry) }
}
