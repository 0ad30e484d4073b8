/** `hosts` and `albGroups` of the policy file. */
import { z } from 'zod'
import { OWN_NAMESPACE, type Grant } from '../model/policy.js'
import { GROUP_MATCH, HOST_MATCH, RESERVED_PATH } from '../rules/guardrails/grant-syntax.js'
import { normalHost } from '../toolkit/routing/host-patterns.js'
import { withoutFinalSlash } from '../toolkit/routing/requests.js'
import { scope, toScope } from './policy-fields.js'

function namesOwners(entry: z.infer<z.ZodObject<typeof scope>> & { match: string }): boolean {
  return (
    entry.match.includes(OWN_NAMESPACE) || Boolean(entry.namespaces ?? entry.namespaceLabels ?? entry.exceptNamespaces)
  )
}

const NO_OWNERS = { error: 'needs namespaces or namespaceLabels; write namespaces: [] for nobody' }

function match(syntax: RegExp, expected: string): z.ZodString {
  return z
    .string('expected a text; put it in quotes')
    .regex(syntax, `expected ${expected}; it may hold ${OWN_NAMESPACE} once`)
    .describe(`With ${OWN_NAMESPACE} in it, each namespace owns the names that have its own name in that place.`)
}

const paths = z
  .array(
    z
      .string()
      .regex(RESERVED_PATH, 'expected a plain path such as /pay; it covers all below it, so it takes no pattern'),
  )
  .min(1, 'expected at least one path; leave the key out for the whole host')
  .optional()
  .describe('Reserves only these paths, and all below them.')

export const hostGrant = z
  .strictObject({ match: match(HOST_MATCH, 'a host, "*.domain" or "*"'), paths, ...scope })
  .refine(namesOwners, NO_OWNERS)

export const groupGrant = z
  .strictObject({ match: match(GROUP_MATCH, 'a group name or a glob, in lower case'), ...scope })
  .refine(namesOwners, NO_OWNERS)

export function toHostGrant(entry: z.infer<typeof hostGrant>): Grant {
  return { match: normalHost(entry.match), paths: entry.paths?.map(withoutFinalSlash), ...toScope(entry) }
}

export function toGroupGrant(entry: z.infer<typeof groupGrant>): Grant {
  return { match: entry.match, ...toScope(entry) }
}
