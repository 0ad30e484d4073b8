/** What is on screen. All of it is in the URL's hash, so that a link, Back and Forward bring it again. */

export const FILTERS = ['q', 'namespace', 'controller', 'reach', 'severity', 'host', 'owners', 'finding'] as const
const KEYS = ['tab', ...FILTERS, 'route', 'page'] as const

export type Filter = (typeof FILTERS)[number]
export type View = Readonly<Partial<Record<(typeof KEYS)[number], string | undefined>>>

export function viewOf(hash: string): View {
  const given = new URLSearchParams(hash.replace(/^#/, ''))
  return Object.fromEntries(KEYS.map(key => [key, given.get(key) || undefined]))
}

export function linkTo(view: View): string {
  return `#${new URLSearchParams(KEYS.flatMap(key => (view[key] ? [[key, view[key]]] : []))).toString()}`
}

/** Another list starts at its top, with nothing selected. */
export function changed(view: View, change: View): View {
  return { ...view, page: undefined, route: undefined, ...change }
}

export interface Paged<Item> {
  readonly items: readonly Item[]
  readonly page: number
  readonly pages: number
  readonly from: number
  readonly total: number
}

/** The page that the view names, or else the one with the item at `selected`. */
export function paged<Item>(all: readonly Item[], view: View, size: number, selected = 0): Paged<Item> {
  const pages = Math.max(1, Math.ceil(all.length / size))
  const wanted = Number.parseInt(view.page ?? '') || Math.floor(selected / size) + 1
  const page = Math.min(Math.max(wanted, 1), pages)
  const from = (page - 1) * size
  return { items: all.slice(from, from + size), page, pages, from, total: all.length }
}
