import type { IngressPath } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import { namesOnePage } from '../../../toolkit/hops/path-names.js'
import { describeBackend, isChallengePath, specBackends } from '../../../toolkit/routing/bound.js'
import { withPathType } from '../../../toolkit/routing/path-faults.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { listOf, quote } from '../../../util/text.js'
import { STOPS_SYNC } from '../backends.js'
import { gkeIngress, inSource } from '../examples.js'
import { keptRules, patternsOf, patternTakes, refusalOf } from '../url-map.js'

const source = inSource('controller/translator/translator.go', 'utils/gceurlmap.go')

export const invalidPath = defineRule({
  id: 'gke-invalid-path',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A path holds a wildcard or a character that a URL map does not take.',
  why: 'A new Ingress gets no address, and a live one stays as it was. GKE has no regular expressions.',
  source: `${source}; the Compute Engine API, PathRule.paths`,
  examples: () => ({
    bad: [gkeIngress('shop/site', {}, { path: '/*' })],
    good: [gkeIngress('shop/site', {}, { path: '/*', pathType: 'ImplementationSpecific' })],
  }),
  *ingress({ ingress }) {
    for (const entry of ingress.paths) {
      const refusal = refusalOf(entry)
      if (!refusal) continue
      const plain = /^[^*?#(]*/.exec(entry.path)?.[0].replace(/[/.]+$/, '') || '/'
      yield {
        subject: `${entry.host} ${entry.path}`,
        field: `${entry.field}.path`,
        message: `Path ${quote(entry.path)} is refused: ${refusal}. ${STOPS_SYNC}.`,
        fix: `Use pathType Prefix with a plain path, such as ${quote(plain)}.`,
      }
    }
  },
})

export const resourceBackend = defineRule({
  id: 'gke-resource-backend',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A backend is a resource, not a Service.',
  why: 'GKE routes only to Services, and one such backend fails the translation of the whole Ingress.',
  source,
  examples: () => ({
    bad: [gkeIngress('shop/site', {}, { backend: { resource: { kind: 'StorageBucket', name: 'assets' } } })],
    good: [gkeIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  *ingress({ ingress }) {
    for (const backend of specBackends(ingress)) {
      if (backend.type === 'service') continue
      const subject = describeBackend(backend)
      const message = `Backend ${quote(subject)} is no Service, so ${STOPS_SYNC}.`
      yield { subject, field: backend.field, message, fix: 'Route to a Service.' }
    }
  },
})

export const repeatedHost = defineRule({
  id: 'gke-repeated-host',
  severity: 'deny',
  harms: 'self',
  summary: 'One host is in two rules of an Ingress, and paths of the earlier one are lost.',
  why: 'GKE does not merge the rules of a host. The last replaces the others.',
  source,
  examples: () => ({
    bad: [gkeIngress('shop/site', {}, { paths: [{ path: '/api', service: 'api' }, { host: 'example.com' }, {}] })],
    good: [gkeIngress('shop/site', {}, { paths: [{ path: '/api', service: 'api' }, {}, { host: 'example.com' }] })],
  }),
  wakesOn: { ingress: [({ ingress }) => ingress.spec.rules.length > 1] },
  *ingress({ ingress }) {
    const kept = keptRules(ingress)
    const { rules, defaultBackend } = ingress.spec
    for (const rule of rules) {
      const last = kept.get(rule.host)
      if (!last || last === rule) continue
      const patterns = last.paths.flatMap(entry => patternsOf(entry).map(pattern => ({ pattern, entry })))
      patterns.reverse().sort((a, b) => b.pattern.length - a.pattern.length)
      const arrives = (entry: IngressPath): boolean =>
        patternsOf(entry).every(wanted => {
          const backend = patterns.find(({ pattern }) => patternTakes(pattern, wanted))?.entry.backend ?? defaultBackend
          return backend && describeBackend(backend) === describeBackend(entry.backend)
        })
      const lost = rule.paths.filter(entry => !arrives(entry)).map(({ path }) => quote(path || '/'))
      if (lost.length === 0) continue
      yield {
        subject: rule.host,
        field: rule.field,
        message: `${last.field} also has ${rule.host ? `host ${rule.host}` : 'no host'}. GKE keeps only the last rule of a host, so ${listOf(lost, 'and', 3)} of this one is lost.`,
        fix: 'Put all paths of the host in one rule.',
      }
    }
  },
})

export const exactByDefault = defineRule({
  id: 'gke-path-is-exact',
  severity: 'warn',
  harms: 'self',
  summary: 'An ImplementationSpecific path does not end in /*, so it matches one URL.',
  why: 'Most controllers take it as a prefix. On GKE the first page loads, and all below it goes to another backend or gets 404.',
  source,
  examples: () => ({
    bad: [gkeIngress('shop/site', {}, { pathType: 'ImplementationSpecific' })],
    good: [gkeIngress('shop/site', {}, { pathType: 'ImplementationSpecific', path: '/*' })],
  }),
  *ingress({ ingress }) {
    const { defaultBackend } = ingress.spec
    for (const { host, paths } of keptRules(ingress).values()) {
      const subtrees = paths.filter(entry => patternsOf(entry).some(pattern => pattern.endsWith('*')))
      // Whoever gives a backend a subtree too knows the difference.
      const known = new Set(subtrees.map(({ backend }) => describeBackend(backend)))
      if (defaultBackend) known.add(describeBackend(defaultBackend))
      for (const entry of paths) {
        const { path, pathType, backend, field } = entry
        if (pathType !== 'ImplementationSpecific' || known.has(describeBackend(backend)) || refusalOf(entry)) continue
        if (isChallengePath(path) || namesOnePage(path)) continue
        yield {
          subject: `${host} ${path}`,
          field: `${field}.pathType`,
          message: `GKE matches the ImplementationSpecific path ${quote(path)} exactly, so nothing below it reaches ${describeBackend(backend)}.`,
          fix: 'Set pathType to Prefix, or to Exact if one URL is meant.',
          patch: withPathType(entry, 'Prefix'),
        }
      }
    }
  },
})
