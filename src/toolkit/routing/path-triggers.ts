import type { BoundIngress } from '../../model/controller.js'

/** A path has something other than letters, digits and `_./-`, as every pattern does. */
export function hasOddPath({ ingress }: BoundIngress): boolean {
  return ingress.paths.some(({ path }) => /[^\w./-]/.test(path))
}

export function hasDefaultBackend({ ingress }: BoundIngress): boolean {
  return ingress.spec.defaultBackend !== undefined
}

export function hasResourceBackend({ ingress }: BoundIngress): boolean {
  return ingress.paths.some(({ backend }) => backend.type === 'resource')
}
