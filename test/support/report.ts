import { builtInCatalogue } from '../../src/plugins.js'
import { ingress } from '../../src/toolkit/examples.js'
import { check } from './review.js'

export const PLAIN = { colour: false, strict: false }

/** Ingress b/shop claims the route of a/shop. */
export const [denial] = check(['a/shop', 'b/shop'].map(key => ingress(key, { className: 'nginx' })))

export function at(file, line = 3) {
  return { file, line, column: 5, source: '  - path: /' }
}

/** A clean report on one Ingress, but for `parts`. */
export function reportWith(parts) {
  const reviewed = [{ object: denial.object }]
  return { catalogue: builtInCatalogue, findings: [], waived: [], reviewed, errors: [], ...parts }
}
