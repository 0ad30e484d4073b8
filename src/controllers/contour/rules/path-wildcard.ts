import { defineRule } from '../../../model/rule.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { contourIngress, contourPath, PROCESSOR } from '../examples.js'
import { pathsByRule, type ContourPath } from '../paths.js'

function misreading({ kind, value, problem, source }: ContourPath): string | undefined {
  if (kind !== 'regex') return /[*[]/.test(value) ? `A path of type ${source.pathType} is taken literally.` : undefined
  // Whoever writes other regex syntax too knows what a star does.
  const isGlob = !problem && /[\w/-]\*/.test(value) && !/[\^+[\]()|?$\\{]|\.\*/.test(value)
  return isGlob
    ? 'Contour reads it as a regex, where * only repeats the character before it, so it misses longer paths.'
    : undefined
}

export const pathWildcard = defineRule({
  id: 'contour-path-wildcard',
  severity: 'warn',
  harms: 'self',
  summary: 'A path uses * as a wildcard, or holds a pattern although it is Exact or Prefix.',
  why: 'Contour has no wildcards. As a regex, /api/* matches /api and any number of slashes, but not /api/orders.',
  source: PROCESSOR,
  examples: () => ({ bad: [contourPath('/api/*')], good: [contourIngress('shop/site', {}, { path: '/api' })] }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress({ ingress }) {
    for (const found of pathsByRule(ingress).flat()) {
      const effect = misreading(found)
      if (!effect) continue
      const { host, path, pathType, field } = found.source
      const prefix = /^([^*[(]*?)\/?\.?\*$/.exec(path)?.[1]
      yield {
        subject: `${host} ${pathType} ${path}`,
        field: `${field}.path`,
        message: `The path ${quote(path)} does not match what it seems to. ${effect}`,
        fix:
          prefix === undefined
            ? 'Use pathType ImplementationSpecific with a regex, in which [^/]+ stands for one segment.'
            : `Use pathType Prefix with the path ${quote(prefix || '/')}.`,
      }
    }
  },
})
