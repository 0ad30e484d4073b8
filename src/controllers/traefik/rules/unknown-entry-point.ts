import { defineRule } from '../../../model/rule.js'
import { INTERNAL_ENTRY_POINT } from '../../../toolkit/shared/traefik-entry-points.js'
import { listOf, quote } from '../../../util/text.js'
import { decodeAnnotations, itemsOf } from '../annotations/decode.js'
import { traefikIngress, traefikWith } from '../examples.js'
import { listensOn, setupsServing } from '../installation/setup.js'

export const unknownEntryPoint = defineRule({
  id: 'traefik-unknown-entry-point',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'None of the entry points in router.entrypoints exists.',
  why: 'A router without an entry point gets no request. One unknown name beside a known one does no harm.',
  source: 'traefik/traefik pkg/config/runtime/runtime_http.go',
  examples: () => ({
    given: [traefikWith()],
    bad: [traefikIngress('shop/site', { 'router.entrypoints': 'http' })],
    good: [traefikIngress('shop/site', { 'router.entrypoints': 'web' })],
  }),
  *ingress(bound, cluster) {
    const setting = decodeAnnotations(bound.ingress).settings.get('router.entrypoints')
    if (!setting?.text) return
    const setups = setupsServing([bound], cluster)
    const known = setups.flatMap(({ entryPoints }) => entryPoints ?? [])
    if (setups.some(({ entryPoints }) => !entryPoints) || known.some(point => listensOn(itemsOf(setting), point)))
      return
    const names = new Set(known.map(({ name }) => name).filter(name => name !== INTERNAL_ENTRY_POINT))
    const owners = setups.flatMap(({ installation }) => installation?.workload.key ?? [])
    yield {
      subject: setting.text,
      field: setting.field,
      message: `${setting.name} ${quote(setting.text)} names no entry point of ${listOf(owners, 'or', 3)}, so this Ingress gets no request.`,
      fix: `Use ${listOf([...names].map(quote), 'or')}, or remove the annotation.`,
    }
  },
})
