import type { Annotation } from '../../../model/annotation-table.js'
import type { Fault } from '../../../model/finding.js'
import type { Reviewed } from '../../../model/resource.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { renamed } from '../../../toolkit/annotations/unknown.js'
import { perReview } from '../../../util/memo.js'
import { compareText, nearest, quote } from '../../../util/text.js'
import { traefikAnnotations, traefikRows, type TraefikRow } from './table.js'

/** Traefik decodes `router.*` of an Ingress, or `service.*` of a Service, as one structure: all of it or nothing. */

export type Setting = Annotation<TraefikRow>

interface Decoded {
  /** What takes effect, by its name in the table. */
  readonly settings: ReadonlyMap<string, Setting>
  /** What fails the decoding. Each message is a clause, without the effect. */
  readonly fatal: readonly Fault[]
  /** Keys of the other kind of object. */
  readonly misplaced: readonly Setting[]
  readonly ignored: readonly Fault[]
}

const SECTIONS = ['router.tls', 'router.observability', 'service.sticky', 'service.sticky.cookie']
const NAMES = Object.keys(traefikRows)
// Parts of the structure that take a value and do nothing with it.
const INERT = /^(router\.tls\.(domains(\.[^.]+)?|resolvedoptions)|service\.sticky\.cookie\.expires)$/

function tableName(name: string): string {
  return name.toLowerCase().replace(/^router\.tls\.domains\.[^.]+\./, 'router.tls.domains.0.')
}

function afterRoot(name: string): string {
  return name.slice(name.indexOf('.') + 1)
}

/** The root is left out of the comparison, or its length would let short names pass for each other. */
function misspelt(name: string, root: string): string | undefined {
  const found = nearest(afterRoot(name), NAMES.filter(known => known.startsWith(root)).map(afterRoot))
  return found && root + found
}

function isInert(name: string): boolean {
  return INERT.test(name) || traefikAnnotations.row(name.replace(/\.[^.]*$/, ''))?.list === true
}

function unreadKey(setting: Setting, root: string): Fault {
  const { name, field } = setting
  const folded = tableName(name)
  const meant = traefikAnnotations.nearest(folded) ?? NAMES.find(known => known === root + folded)
  return {
    subject: name,
    field,
    message: `Traefik 2 and later ignore the annotation ${quote(name)}.`,
    fix: meant
      ? `Did you mean ${quote(meant)}?`
      : 'Remove it. Rewrites, redirects, headers and access control are Middlewares, named in router.middlewares.',
    patch: renamed(setting, meant),
  }
}

function unknownKey(setting: Setting, root: string): Fault {
  const { name, field } = setting
  const meant = misspelt(tableName(name), root)
  return {
    subject: name,
    field,
    // A later release may know a name that resembles none of today's.
    severity: meant ? 'deny' : 'warn',
    message: `${quote(name)} is no annotation of Traefik${meant ? '' : ' up to 3.7'}`,
    fix: meant ? `Did you mean ${quote(meant)}?` : 'Remove it, unless your release of Traefik knows it.',
    patch: renamed(setting, meant),
  }
}

/** Of keys that differ only in case, the last in byte order overwrites the others before any value is read. */
function lastSpellings(all: readonly Setting[]): Setting[] {
  const sorted = [...all].sort((a, b) => compareText(a.name, b.name))
  return [...new Map(sorted.map(setting => [setting.name.toLowerCase(), setting])).values()]
}

export const decodeAnnotations = perReview((object: Reviewed): Decoded => {
  const root = object.kind === 'Ingress' ? 'router.' : 'service.'
  const all = lastSpellings(traefikAnnotations.read(object))
  const off = all.flatMap(({ name, text }) =>
    SECTIONS.includes(tableName(name)) && !/^(true)?$/i.test(text) ? tableName(name) : [],
  )
  const settings = new Map<string, Setting>()
  const fatal: Fault[] = []
  const misplaced: Setting[] = []
  const ignored: Fault[] = []
  for (const setting of all) {
    const { text, field } = setting
    const name = tableName(setting.name)
    const row = traefikAnnotations.row(name)
    if (!row) {
      if (name.startsWith(root) && !isInert(name)) fatal.push(unknownKey(setting, root))
      else ignored.push(unreadKey(setting, root))
    } else if (row.on !== object.kind) misplaced.push(setting)
    else if (!off.some(section => name.startsWith(`${section}.`))) {
      const bad = row.lenient && !text ? undefined : badValue(setting.name, text, row.value)
      const at = { subject: `${setting.name}=${text}`, field, patch: bad?.patchAt(field) }
      if (bad && row.lenient)
        ignored.push({ ...at, message: `${bad.complaint}, so Traefik goes without the setting.`, fix: bad.fix })
      else if (bad) fatal.push({ ...at, message: bad.complaint, fix: bad.fix })
      else if (!off.includes(name)) settings.set(name, setting)
    }
  }
  return { settings, fatal, misplaced, ignored }
})

/** Unlike most lists, this one keeps its empty items. */
export function itemsOf(setting: Setting | undefined): string[] {
  return setting?.text ? setting.text.split(',').map(item => item.trim()) : []
}
