import type { Fault } from '../../../model/finding.js'
import { defineRule } from '../../../model/rule.js'
import { offer, renamedKey } from '../../../toolkit/patches.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { nearest, quote } from '../../../util/text.js'
import { fieldOf, READ_FROM_THE_START, READ_SINCE_3_7 } from '../annotations.js'
import { dialectsServing } from '../dialects.js'
import { servedByTraefik, site, SOURCE } from '../examples.js'
import { PREFIX } from '../names.js'

const ALL_READ = [...READ_FROM_THE_START, ...READ_SINCE_3_7]

function ignored(name: string, releases: string, fix: string): Fault {
  const message = `Traefik serves this class, and ${releases} it ignores the annotation ${quote(name)}.`
  return { subject: name, field: fieldOf(name), message, fix }
}

export const ignoredAnnotation = defineRule({
  id: 'traefik-nginx-ignored-annotation',
  severity: 'warn',
  harms: 'self',
  summary: "Traefik's NGINX provider does not read an annotation of ingress-nginx.",
  why: 'It serves the route without the setting, even one that restricts access. Releases before 3.7 read only 30 annotations.',
  source: `${SOURCE}/annotations.go`,
  examples: () => ({
    given: servedByTraefik(),
    bad: [site('shop/site', { 'denylist-source-range': '192.0.2.0/24' })],
    good: [site('shop/site', { 'allowlist-source-range': '192.0.2.0/24' })],
  }),
  wakesOn: { ingress: [keysUnder(PREFIX)] },
  *ingress(bound, cluster) {
    // cert-manager puts an allow-list of all addresses on every solver.
    if (isSolver(bound.ingress)) return
    for (const [key, text] of bound.ingress.annotations) {
      const name = key.slice(PREFIX.length)
      if (!key.startsWith(PREFIX) || READ_FROM_THE_START.has(name) || /^(false)?$/i.test(text)) continue
      if (!READ_SINCE_3_7.has(name)) {
        const meant = nearest(name, ALL_READ)
        const fix = meant ? `Did you mean ${quote(meant)}?` : 'Remove it, or use an IngressRoute with a Middleware.'
        // The name may be right for ingress-nginx, which Traefik only imitates.
        const patch = renamedKey(key, meant && PREFIX + meant)
        yield { ...ignored(name, 'up to 3.7', fix), patch: patch && offer(...patch.ops) }
      } else if (dialectsServing([bound], cluster).every(({ isEarly }) => isEarly))
        yield ignored(name, 'before 3.7', 'Upgrade Traefik to 3.7, or remove it.')
    }
  },
})
