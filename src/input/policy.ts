import type { Catalogue } from '../model/catalogue.js'
import type { Level, Limits, Override, Policy } from '../model/policy.js'
import type { Rule } from '../model/rule.js'
import { readTextFile } from './files.js'
import { compileCustomRules, customIdsIn } from './policy-custom-rules.js'
import { toScope } from './policy-fields.js'
import { toGroupGrant, toHostGrant } from './policy-grants.js'
import { unmatchableNames } from './policy-names.js'
import { policySchemaFor, type PolicyFile } from './policy-schema.js'
import { unmatchableNamespaces } from './policy-warnings.js'
import { inFileOrder, parseSettings } from './settings.js'

type Entry<List extends keyof PolicyFile> = NonNullable<PolicyFile[List]> extends readonly (infer Item)[] ? Item : never

const DAY_MS = 86_400_000

function mapOf<Value, Result>(
  record: Partial<Record<string, Value>> | null | undefined,
  convert: (value: Value) => Result,
): Map<string, Result> {
  return new Map(
    Object.entries(record ?? {}).flatMap(([key, value]) =>
      value === undefined ? [] : [[key, convert(value)] as const],
    ),
  )
}

function toLevels(rules: PolicyFile['rules']): Map<string, Level> {
  return mapOf(rules, level => level || 'off')
}

function toOverride(entry: Entry<'overrides'>, index: number): Override {
  const { names, users, groups, mode, reason, expires } = entry
  return {
    ...toScope(entry),
    names,
    users,
    groups,
    mode: mode ?? undefined,
    rules: toLevels(entry.rules),
    label: `overrides[${index}]${reason ? `: ${reason}` : ''}`,
    expires: expires ? Date.parse(expires) + (expires.includes('T') ? 0 : DAY_MS) : undefined,
  }
}

function toLimits(entry: Entry<'guardrails'>): Limits {
  return {
    allowedClasses: entry.allowedClasses ?? undefined,
    allowedGateways: entry.allowedGateways ?? undefined,
    allowedGatewayClasses: entry.allowedGatewayClasses ?? undefined,
    allowInternetFacing: entry.allowInternetFacing ?? undefined,
    allowLoadBalancer: entry.allowLoadBalancer ?? undefined,
    allowNodePort: entry.allowNodePort ?? undefined,
    allowExternalIPs: entry.allowExternalIPs ?? undefined,
    allowHostless: entry.allowHostless ?? undefined,
    allowWildcardHosts: entry.allowWildcardHosts ?? undefined,
    requireTls: entry.requireTls ?? undefined,
    requiredAnnotations: entry.requiredAnnotations?.map(({ key, value, kind, classes }) => ({
      key,
      value: value ?? undefined,
      kind: kind ?? 'Ingress',
      classes: classes ?? undefined,
    })),
    forbiddenAnnotations: entry.forbiddenAnnotations ?? undefined,
  }
}

function toPolicy(file: PolicyFile, customRules: readonly Rule[], warnings: readonly string[]): Policy {
  return {
    mode: file.mode ?? 'enforce',
    rules: toLevels(file.rules),
    overrides: (file.overrides ?? []).map(toOverride),
    hosts: (file.hosts ?? []).map(toHostGrant),
    groups: (file.albGroups ?? []).map(toGroupGrant),
    guardrails: (file.guardrails ?? []).map(entry => ({ ...toScope(entry), ...toLimits(entry) })),
    classes: mapOf(file.classes, ({ controller, internetFacing }) => ({
      controller: controller ?? undefined,
      internetFacing: internetFacing ?? undefined,
    })),
    gatewayClasses: mapOf(file.gatewayClasses, ({ internetFacing }) => ({
      internetFacing: internetFacing ?? undefined,
    })),
    controllerDefaults: mapOf(file.controllerDefaults, settings => settings ?? {}),
    waivable: mapOf(file.waivable, Boolean),
    customRules,
    warnings,
  }
}

/** Throws an InputError, or an AggregateError of them in the order of the file. An empty text is the default policy. */
export function parsePolicy(file: string, text: string, { builtIn }: Catalogue): Policy {
  const { value, errorAt } = parseSettings('policy', file, text, unchecked =>
    policySchemaFor(builtIn, customIdsIn(unchecked)),
  )
  const { rules, problems } = compileCustomRules(value.customRules ?? [], builtIn)
  if (problems.length > 0) throw inFileOrder(problems.map(errorAt))
  return toPolicy(
    value,
    rules,
    [...unmatchableNamespaces(value), ...unmatchableNames(value)].map(problem => errorAt(problem).message),
  )
}

export async function readPolicy(file: string, catalogue: Catalogue): Promise<Policy> {
  return parsePolicy(file, await readTextFile(file), catalogue)
}
