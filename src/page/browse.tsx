import type { JSX } from 'preact'
import { REACH_CHOICES, SEVERITY_CHOICES, type Atlas } from './atlas.js'
import { Flow } from './flow.js'
import { Findings, Hosts, hostsAmong } from './lists.js'
import { urlOf } from './url-search.js'
import { changed, FILTERS, linkTo, type Filter, type View } from './view.js'
import { counted, figure } from './words.js'

/** The filters, the tabs, and the list that they choose. */

interface Props {
  readonly atlas: Atlas
  readonly view: View
  readonly pageSize: number
  readonly go: (view: View) => void
}

type Option = readonly [value: string, title: string]

function Filters({ atlas, view, go }: Props): JSX.Element {
  const menu = (key: Filter, title: string, options: readonly Option[]): JSX.Element => {
    const value = view[key] ?? ''
    // A link may come from the map of another day.
    const stale: Option[] = value && !options.some(([known]) => known === value) ? [[value, value]] : []
    return (
      <label>
        {title}
        <select value={value} onChange={event => go(changed(view, { [key]: event.currentTarget.value }))}>
          <option value="">All</option>
          {[...options, ...stale].map(([known, words]) => (
            <option value={known}>{words}</option>
          ))}
        </select>
      </label>
    )
  }
  return (
    <div class="filters" role="search">
      <label class="search">
        Search
        <input
          id="search"
          type="search"
          placeholder="A host, a name, or a whole URL"
          autocomplete="off"
          spellcheck={false}
          value={view.q ?? ''}
          onInput={event => go(changed(view, { q: event.currentTarget.value }))}
        />
      </label>
      {menu(
        'namespace',
        'Namespace',
        atlas.namespaces.map(name => [name, name]),
      )}
      {menu(
        'controller',
        'Controller',
        atlas.controllers.map(name => [name, name]),
      )}
      {menu(
        'reach',
        'Exposure',
        [...REACH_CHOICES].map(([value, { title }]) => [value, title]),
      )}
      {menu(
        'severity',
        'Severity',
        [...SEVERITY_CHOICES].map(([value, { title }]) => [value, title]),
      )}
    </div>
  )
}

/** The filters that only links set. */
function Chips({ atlas, view }: Props): JSX.Element {
  const rule = atlas.map.findings.find(({ id }) => id === view.finding)?.rule ?? 'that this map does not have'
  const chips = { host: `Host ${view.host ?? ''}`, owners: 'Shared hosts', finding: `Finding ${rule}` }
  return (
    <div class="chips">
      {(['host', 'owners', 'finding'] as const).map(
        key =>
          view[key] && (
            <a class="button" href={linkTo(changed(view, { [key]: undefined }))}>
              <span class="unseen">Remove the filter </span>
              {chips[key]} <span aria-hidden="true">×</span>
            </a>
          ),
      )}
      {FILTERS.some(key => view[key]) && <a href={linkTo({ tab: view.tab })}>Clear filters</a>}
    </div>
  )
}

export function Browse(props: Props): JSX.Element {
  const { atlas, view } = props
  const selection = atlas.select(view)
  const { routes, findings } = selection
  const routeCount = routes.filter(({ takes }) => takes !== 'nothing').length
  const flow = { id: undefined, title: 'Routes', noun: 'route', count: routeCount, List: Flow }
  const tabs = [
    flow,
    { id: 'hosts', title: 'Hosts', noun: 'host', count: hostsAmong(routes, atlas).length, List: Hosts },
    { id: 'findings', title: 'Findings', noun: 'finding', count: findings.length, List: Findings },
  ]
  const tab = tabs.find(({ id }) => id === view.tab) ?? flow
  const url = urlOf(view.q ?? '')
  const isFiltered = FILTERS.some(key => view[key])
  return (
    <section id="browse" class="browse" aria-label={tab.title} tabIndex={-1}>
      <Filters {...props} />
      <div class="tabs">
        <nav aria-label="Lists">
          {tabs.map(({ id, title, count }) => (
            <a href={linkTo(changed(view, { tab: id }))} aria-current={id === tab.id ? 'page' : undefined}>
              {title} <span>{figure(count)}</span>
            </a>
          ))}
        </nav>
        <Chips {...props} />
      </div>
      <p class="unseen" role="status">
        {counted(tab.count, tab.noun)}
      </p>
      {url && (
        <p class="hint">
          The routes that fit this host and path, the most specific first. For the controller's exact choice, redirects
          included, run <code>ingress-guard explain {url.origin + url.pathname}</code>
        </p>
      )}
      {(tab === flow ? routes.length : tab.count) > 0 ? (
        <tab.List {...props} selection={selection} />
      ) : (
        <p class="nothing">
          {isFiltered ? `No ${tab.noun} fits the search and the filters.` : `This map has no ${tab.noun}.`}
        </p>
      )}
    </section>
  )
}
