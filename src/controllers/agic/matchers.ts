import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { globReading, matcherAt } from '../../toolkit/routing/matchers.js'
import { isRoot, patternOf } from './listeners.js'

export function matchers({ ingress }: BoundIngress): PathMatcher[] {
  return ingress.paths.map(entry => {
    if (isRoot(entry.path)) return matcherAt(entry, { type: 'segments', value: '/' })
    const isPlainPrefix = entry.pathType === 'Prefix' && !entry.path.endsWith('*')
    const reading = isPlainPrefix ? ({ type: 'segments', value: entry.path } as const) : globReading(patternOf(entry))
    return matcherAt(entry, { ...reading, ignoresCase: true })
  })
}
