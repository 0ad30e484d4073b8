import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { matcherAt } from '../../toolkit/routing/matchers.js'
import { isRegex, locationOf } from './locations.js'

export function matchers({ ingress }: BoundIngress): PathMatcher[] {
  return ingress.paths.map(entry => {
    const location = locationOf(ingress, entry)
    const { modifier, text: value } = location
    if (isRegex(location)) return matcherAt(entry, { type: 'regex-start', value, ignoresCase: modifier === '~*' })
    return matcherAt(entry, {
      type: modifier ? 'exact' : entry.pathType === 'Prefix' ? 'segments' : 'characters',
      value,
    })
  })
}
