import type { Fault } from '../../model/finding.js'
import type { Backend, Ingress, IngressRule } from '../../model/records.js'
import { badValue } from '../../toolkit/annotations/bad-value.js'
import { describeBackend, isSolver } from '../../toolkit/routing/bound.js'
import { perReview } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import { setting, singleName, VITAL } from './annotations.js'

/** What makes the operator leave out an Ingress or a path. Rules, claims and `explain` share it. */

const SKIPPED = 'ngrok skips the whole Ingress, and it gets no address.'

export function* incompleteRules({ spec: { rules } }: Ingress): Iterable<Fault> {
  if (rules.length === 0) {
    yield {
      subject: 'no rules',
      field: 'spec.rules',
      message: `There are no rules, and a defaultBackend alone is not enough. ${SKIPPED}`,
      fix: 'Add a rule with a host and http.paths.',
    }
  }
  for (const rule of rules) if (!rule.host || !rule.hasHttp) yield incomplete(rule)
}

function incomplete({ host, field }: IngressRule): Fault {
  return {
    subject: host ? `${host} without http` : 'no host',
    field: `${field}.${host ? 'http' : 'host'}`,
    message: `${host ? `The rule for ${quote(host)} has no http section` : 'A rule has no host'}. ${SKIPPED}`,
    fix: 'Give the rule both a host and http.paths, or remove it.',
  }
}

export function* unreadableAnnotations(ingress: Ingress): Iterable<Fault> {
  for (const name of VITAL) {
    const { text, field } = setting(ingress, name)
    const bad = text !== undefined && badValue(name, text, singleName)
    if (!bad) continue
    yield {
      subject: `${name}=${text}`,
      field,
      message: `${bad.complaint}. ngrok builds no route for this Ingress.`,
      fix: bad.fix,
      patch: bad.patchAt(field),
    }
  }
}

export function isUsable(backend: Backend): boolean {
  return backend.type === 'service' || backend.kind.toLowerCase() === 'ngroktrafficpolicy'
}

export function unusableBackend(backend: Backend, lost: string): Fault {
  return {
    subject: `${describeBackend(backend)} ${lost}`,
    field: `${backend.field}.resource`,
    message: `Backend ${quote(describeBackend(backend))} is of a kind that ngrok cannot serve, so it drops ${lost}.`,
    fix: 'Use a Service or an NgrokTrafficPolicy as the backend.',
  }
}

/** The rules that become routes: none, if the Ingress is left out. */
export const servedRules = perReview((ingress: Ingress): readonly IngressRule[] => {
  const { defaultBackend, rules } = ingress.spec
  if (defaultBackend && !isUsable(defaultBackend)) return []
  return [...incompleteRules(ingress), ...unreadableAnnotations(ingress)].length > 0 ? [] : rules
})

export function servedHosts(ingress: Ingress): Set<string> {
  return new Set(servedRules(ingress).map(({ host }) => host))
}

/** Refusing a solver would stop a certificate from renewing. */
export function sparingSolver(ingress: Ingress, faults: Iterable<Fault>): Iterable<Fault> {
  return isSolver(ingress) ? [...faults].map(fault => ({ ...fault, severity: 'warn' })) : faults
}
