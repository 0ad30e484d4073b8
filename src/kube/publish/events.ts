import type { Catalogue } from '../../model/catalogue.js'
import { identityOf } from '../../model/resource.js'
import { groupBy } from '../../util/collections.js'
import { clip, printable } from '../../util/text.js'
import { digest, referenceTo, type Medium, type Notice, type Wanted } from './publisher.js'

// The API server drops an Event an hour after its last write.
const REFRESH_MS = 1_800_000
const MOST_PER_OBJECT = 10
const LONGEST_MESSAGE = 1000

/** `duplicate-route` gives `DuplicateRoute`. */
function reasonOf(rule: string): string {
  return rule.replace(/(?:^|-)(.)/g, (_dash, letter: string) => letter.toUpperCase())
}

function toEvent({ object, rule, subject, message, fix }: Notice, now: number, catalogue: Catalogue): Wanted {
  // The same finding always has the same name, so it is never raised twice.
  const id = digest(identityOf(object), object.uid, rule, subject)
  const text = clip(printable(`[${rule}] ${message} Fix: ${fix}`), LONGEST_MESSAGE)
  // Each Event has its own moment of refresh, so that they do not all come due at once.
  const period = Math.floor((now + (parseInt(id.slice(0, 8), 16) % REFRESH_MS)) / REFRESH_MS)
  const timestamp = new Date(now).toISOString()
  return {
    namespace: object.namespace,
    name: `${object.name.slice(0, 200).replace(/[.-]+$/, '')}.${id}`,
    revision: digest(text, period),
    content: () => ({
      involvedObject: referenceTo(object, catalogue),
      type: 'Warning',
      reason: reasonOf(rule),
      message: text,
      source: { component: 'ingress-guard' },
      reportingComponent: 'ingress-guard',
      firstTimestamp: timestamp,
      lastTimestamp: timestamp,
      count: 1,
    }),
  }
}

/** Argo CD and Flux hide admission warnings, but show an object's Events. */
export const events: Medium = {
  type: { group: '', version: 'v1', plural: 'events' },
  *wanted(findings, now, catalogue) {
    for (const own of groupBy(findings, ({ object }) => object).values())
      for (const finding of own.slice(0, MOST_PER_OBJECT)) yield toEvent(finding, now, catalogue)
  },
}
