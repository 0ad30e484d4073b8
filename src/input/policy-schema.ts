import { z } from 'zod'
import type { Catalogue } from '../model/catalogue.js'
import { mapDefined } from '../util/collections.js'
import { CUSTOM_ID, customRuleSchema } from './policy-custom-rules.js'
import { globs, level, mode, name, optional, scope } from './policy-fields.js'
import { groupGrant, hostGrant } from './policy-grants.js'

/** The policy file as it is written. The JSON Schema for editors is generated from this. */

/** Rule ids, controllers, kinds and plugins' settings are those of the catalogue. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- PolicyFile is inferred from it.
export function policySchemaFor(catalogue: Catalogue, customIds: readonly string[] = []) {
  const ruleId = z.enum([...catalogue.rules.map(({ id }) => id), ...customIds]).meta({ id: 'ruleId' })
  const settings = mapDefined(catalogue.plugins, plugin => plugin.settings)

  const modeAndRules = {
    mode: optional(mode, 'warn: denials become warnings. audit: admission is silent.'),
    rules: optional(z.partialRecord(ruleId, level), 'The severity of a rule: deny, warn or off.'),
  }

  const override = z.strictObject({
    ...scope,
    names: globs.optional().describe('Names or globs of objects.'),
    users: globs.optional().describe('Names or globs of users. With groups, either may match.'),
    groups: globs.optional().describe('Names or globs of groups.'),
    ...modeAndRules,
    reason: optional(z.string(), 'Shown in the log, the audit annotations, and to clients around its expiry.'),
    expires: optional(
      z.union(
        [z.iso.date(), z.iso.datetime({ offset: true })],
        'expected a date such as 2027-01-31, or a time such as 2027-01-31T18:00:00Z',
      ),
      'When it stops applying. A date holds to its end, in UTC.',
    ),
  })

  const requiredAnnotation = z.strictObject({
    key: name,
    value: optional(z.string('expected a text; put it in quotes'), 'A glob. Absent: any value that is not empty.'),
    kind: optional(
      z.enum(catalogue.reviewedKinds.map(({ id }) => id)),
      'Ingress by default. Of Services, only those with a load balancer are meant.',
    ),
    classes: optional(globs, 'Only for Ingresses of these classes.'),
  })

  const guardrail = z.strictObject({
    ...scope,
    allowedClasses: optional(z.array(z.string()), 'The Ingress classes that may be used, as names or globs.'),
    allowedGateways: optional(
      z.array(
        z
          .string()
          .regex(/^(\*|[a-z0-9*?-]+\/[a-z0-9*?.-]+)$/, 'expected namespace/name, such as infra/public or infra/*'),
      ),
      'The Gateways that routes and ListenerSets may attach to, as namespace/name or globs.',
    ),
    allowedGatewayClasses: optional(z.array(z.string()), 'The classes that Gateways may have, as names or globs.'),
    allowInternetFacing: optional(z.boolean(), 'false refuses public load balancers.'),
    allowLoadBalancer: optional(z.boolean(), 'false refuses Services that get a load balancer.'),
    allowNodePort: optional(z.boolean(), 'false refuses type NodePort.'),
    allowExternalIPs: optional(z.boolean(), 'false refuses spec.externalIPs.'),
    allowHostless: optional(z.boolean(), 'false refuses rules without a host, and catch-all default backends.'),
    allowWildcardHosts: optional(z.boolean(), 'false refuses wildcard hosts.'),
    requireTls: optional(z.boolean(), 'true requires that every host is served over HTTPS.'),
    requiredAnnotations: optional(z.array(requiredAnnotation), 'Annotations that must be set.'),
    forbiddenAnnotations: optional(globs, 'Keys or globs of annotations that must not be set.'),
  })

  const classDeclaration = z.strictObject({
    controller: optional(
      z.enum([...catalogue.controllers, catalogue.fallback].map(({ id }) => id)),
      'The controller behind the class.',
    ),
    internetFacing: optional(z.boolean(), 'Whether its load balancer is public.'),
  })

  return z
    .strictObject({
      $schema: optional(z.string(), 'For editors.'),
      ...modeAndRules,
      overrides: optional(z.array(override), 'Mode and rules for some requests. The last match wins, key by key.'),
      hosts: optional(z.array(hostGrant), 'Who may serve a name. The most specific entry decides.'),
      albGroups: optional(z.array(groupGrant), 'Who may join an ALB group. The most specific entry decides.'),
      guardrails: optional(z.array(guardrail), 'Limits by namespace. The last entry that sets a key wins.'),
      classes: optional(z.record(name, classDeclaration), 'What is known about a class, by its name.'),
      gatewayClasses: optional(
        z.record(name, classDeclaration.pick({ internetFacing: true })),
        'What is known about a GatewayClass, by its name.',
      ),
      controllerDefaults: optional(
        z.strictObject(
          Object.fromEntries(settings.map(({ key, schema, description }) => [key, optional(schema, description)])),
        ),
        'Flags that no object shows.',
      ),
      customRules: optional(z.array(customRuleSchema(catalogue)), 'Rules of your own, in CEL.'),
      waivable: optional(
        z.partialRecord(ruleId, z.boolean()),
        'Whether ingress-guard/ignore may waive a rule, against its default.',
      ),
    })
    .meta({ title: 'ingress-guard policy' })
}

export type PolicyFile = z.infer<ReturnType<typeof policySchemaFor>>

/** JSON Schema cannot look up the ids of custom rules, so a policy that has any may name every well-formed id. */
export function policyJsonSchema(catalogue: Catalogue): object {
  const schema = z.toJSONSchema(policySchemaFor(catalogue), { io: 'input', target: 'draft-7' })
  const levels = { propertyNames: { $ref: '#/definitions/builtInRuleId' } }
  return {
    ...schema,
    if: { required: ['customRules'], properties: { customRules: { type: 'array', minItems: 1 } } },
    else: { properties: { rules: levels, waivable: levels, overrides: { items: { properties: { rules: levels } } } } },
    definitions: {
      builtInRuleId: { enum: catalogue.rules.map(({ id }) => id) },
      ruleId: { anyOf: [levels.propertyNames, { type: 'string', pattern: CUSTOM_ID.source }] },
    },
  }
}
