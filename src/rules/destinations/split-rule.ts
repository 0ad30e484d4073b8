import { defineRule } from '../../model/rule.js'
import { backend, ingress } from '../../toolkit/examples.js'

const PATHS = { paths: [{ path: '/', pathType: 'Prefix', backend: backend('web') }] }

export const splitRule = defineRule({
  id: 'host-split-from-paths',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'A rule with a host and no paths stands next to one with paths and no host.',
  why: 'A stray list dash has made two rules of one. The host has no route of its own, and the paths answer for any name.',
  source: 'kubernetes/api networking/v1/types.go',
  examples: () => ({
    bad: [
      ingress('shop/site', { className: 'nginx', spec: { rules: [{ host: 'shop.example.com' }, { http: PATHS }] } }),
    ],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  wakesOn: { ingress: [({ ingress }) => ingress.spec.rules.length > 1] },
  *ingress({ ingress: { spec, paths } }) {
    if (spec.defaultBackend) return
    const routed = new Set(paths.map(({ host }) => host))
    for (const [position, { host }] of spec.rules.entries()) {
      if (!host || routed.has(host)) continue
      const stray = [spec.rules[position + 1], spec.rules[position - 1]].find(
        rule => rule?.host === '' && rule.paths.length > 0,
      )
      if (!stray) continue
      yield {
        subject: host,
        field: stray.field,
        message: `${host} has no paths, and the paths of ${stray.field} have no host. They are no route of ${host}, and answer for other names.`,
        fix: 'Remove the dash between host and http, so that they are one rule.',
      }
    }
  },
})
