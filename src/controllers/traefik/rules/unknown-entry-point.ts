import { defineRule } from '../../../model/rule.js'
import { INTERNAL_ENTRY_POINT } from '../../../toolkit/shared/traefik-entry-points.js'
import { listOf, quote } from '../../../util/text.js'
import { decodeAnnotations, itemsOf } from '../annotations/decode.js'
import { traefikIngress, traefikWith } from '../examples.js'
import { listensOn, setupsServing, type Setup } from '../installation/setup.js'

/** Where no installation has any of these entry points: who they are, and which they have. */
export function unknownAmong(
  listed: readonly string[],
  setups: readonly Setup[],
): { owners: string; choices: string } | undefined {
  const known = setups.flatMap(({ entryPoints }) => entryPoints ?? [])
  if (known.length === 0 || setups.some(({ entryPoints }) => !entryPoints)) return undefined
  if (known.some(point => listensOn(listed, point))) return undefined
  const names = new Set(known.map(({ name }) => name).filter(name => name !== INTERNAL_ENTRY_POINT))
  const owners = setups.flatMap(({ installation }) => installation?.workload.key ?? [])
  return { owners: listOf(owners, 'or', 3), choices: listOf([...names].map(quote), 'or') }
}

export const unknownEntryPoint = defineRule({
  id: 'traefik-unknown-entry-point',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'None of the entry points in router.entrypoints, or of an IngressRoute, exists.',
  why: 'A router without an entry point gets no request. One unknown name beside a known one does no harm.',
  source: 'traefik/traefik pkg/config/runtime/runtime_http.go',
  examples: () => ({
    given: [traefikWith()],
    bad: [traefikIngress('shop/site', { 'router.entrypoints': 'http' })],
    good: [traefikIngress('shop/site', { 'router.entrypoints': 'web' })],
  }),
  wakesOn: { ingress: [/\/router\.entrypoints$/i] },
  *ingress(bound, cluster) {
    const setting = decodeAnnotations(bound.ingress).settings.get('router.entrypoints')
    if (!setting?.text) return
    const unknown = unknownAmong(itemsOf(setting), setupsServing([bound], cluster))
    if (!unknown) return
    yield {
      subject: setting.text,
      field: setting.field,
      message: `${setting.name} ${quote(setting.text)} names no entry point of ${unknown.owners}, so this Ingress gets no request.`,
      fix: `Use ${unknown.choices}, or remove the annotation.`,
    }
  },
})
