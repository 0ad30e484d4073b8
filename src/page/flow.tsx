import type { ComponentChildren, JSX } from 'preact'
import { HOPS, type Hop, type MapFinding, type MapRoute, type MapTarget, type Mark } from '../explain/map/model.js'
import { concat, distinct, groupBy } from '../util/collections.js'
import { at, isOpen, widestReach, type Atlas, type Selection } from './atlas.js'
import { FindingNote, FindingsTag, Icon, Name, Pager, ReachTag, Tag, worstOf } from './parts.js'
import { linkTo, paged, type View } from './view.js'
import { counted, HOP_WORDS, hostWords, nameOf } from './words.js'

/** The drawing. It is nested lists, whose connectors page.css draws, so it reads in order without sight too. */

/** The rest show once the route is selected. */
const MOST_NOTES = 2

interface Scene {
  readonly atlas: Atlas
  readonly view: View
  readonly fits: Selection['fits']
  /** Those that are spelt out above the load balancer, as they hold for all its routes. */
  readonly above: readonly MapFinding[]
  /** A finding that many routes share is spelt out beside the first on the page. */
  readonly spelt: ReadonlyMap<MapRoute, readonly Placed[]>
}

interface Placed {
  readonly finding: MapFinding
  readonly hop: Hop
}

function marksOn({ marks }: MapRoute, { map }: Atlas): Placed[] {
  const first = marks.filter(({ finding }, index) => marks[index - 1]?.finding !== finding)
  return first.map(({ finding, hop }) => ({ finding: at(map.findings, finding), hop }))
}

function findingsAt(hop: Hop, routes: readonly MapRoute[], { map }: Atlas, target?: number): MapFinding[] {
  // Whoever keeps a route that another wants has no fault.
  const isFaulty = ({ finding, side }: Mark, { object }: MapRoute): boolean =>
    side !== 'holder' || at(map.findings, finding).object === object
  const marks = concat(routes, route => route.marks.filter(mark => mark.hop === hop && isFaulty(mark, route)))
  const own = marks.filter(mark => target === undefined || (mark.target ?? target) === target)
  return distinct(own.map(({ finding }) => at(map.findings, finding)))
}

interface NodeProps {
  readonly hop: Hop
  readonly findings: readonly MapFinding[]
  /** Nothing is there, or it cannot be seen. */
  readonly isAbsent?: boolean
  readonly title: ComponentChildren
  readonly tags?: ComponentChildren
  readonly children?: ComponentChildren
}

function Node({ hop, findings, isAbsent, title, tags, children }: NodeProps): JSX.Element {
  return (
    <div class={`node ${hop} ${worstOf(findings) ?? ''} ${isAbsent ? 'absent' : ''}`}>
      <span class="hop">{HOP_WORDS[hop]} </span>
      <div class="title">{title}</div>
      {children}
      <div class="tags">
        <FindingsTag findings={findings} />
        {tags}
      </div>
    </div>
  )
}

function Workloads({ target, findings }: { target: MapTarget; findings: readonly MapFinding[] }): JSX.Element {
  const { workloads, externalName, problem } = target
  return (
    <ul class="fan">
      {workloads.map(({ kind, key, port, availablePods }) => (
        <li>
          <Node hop="workload" findings={findings} title={<Name>{key.slice(key.indexOf('/') + 1)}</Name>}>
            <p>
              {kind}
              {port !== undefined && `, port ${port}`}
              {availablePods !== undefined && `, ${counted(availablePods, 'pod')} available`}
            </p>
          </Node>
        </li>
      ))}
      {workloads.length === 0 && (
        <li class={externalName ? '' : 'cut'}>
          <Node hop="workload" findings={findings} isAbsent title={<Name>{externalName ?? 'none visible'}</Name>}>
            <p>{externalName ? 'an ExternalName' : problem?.includes('no selector') && 'no selector'}</p>
          </Node>
        </li>
      )}
    </ul>
  )
}

function Services({ route, atlas }: { route: MapRoute; atlas: Atlas }): JSX.Element {
  const { namespace } = at(atlas.map.objects, route.object)
  const isCut = route.reach === 'unserved' || route.marks.some(({ side, hop }) => side === 'loser' && hop === 'route')
  return (
    <ul class="fan">
      {route.targets.map((position, index) => {
        const target = at(atlas.map.targets, position)
        const { service, port, problem, isReached } = target
        const name = service.startsWith(`${namespace}/`) ? service.slice(namespace.length + 1) : service
        const findings = findingsAt('service', [route], atlas, index)
        return (
          <li class={isCut || !isReached || route.answer ? 'cut' : ''}>
            <Node hop="service" findings={findings} isAbsent={!isReached} title={<Name>{name}</Name>}>
              <p>
                {isReached ? `port ${port}` : problem?.replace(/^it /, '').replace('such port', `port ${port}`)}
                {route.shares && `, ${route.shares[index] ?? 0}% of requests`}
              </p>
            </Node>
            {isReached && <Workloads target={target} findings={findingsAt('workload', [route], atlas, index)} />}
          </li>
        )
      })}
      {route.targets.length === 0 && (
        <li>
          <Node
            hop="service"
            findings={findingsAt('service', [route], atlas)}
            isAbsent
            title={route.answer ?? 'no Service'}
          />
        </li>
      )}
    </ul>
  )
}

function Steps({ route, atlas }: { route: MapRoute; atlas: Atlas }): JSX.Element {
  const { objects, steps, targets } = atlas.map
  const { protections, isGuarded, matchers, aliases } = route
  const guard =
    isGuarded === undefined
      ? 'whether it lets everybody through cannot be told'
      : isGuarded
        ? ''
        : 'the proxy lets everybody through; the application may have a login of its own'
  const line = (hop: string, says: string): (typeof steps)[number][] => (says ? [{ hop, says, verified: true }] : [])
  const lines = [
    ...line('written in', `${nameOf(at(objects, route.object))}, ${route.field}`),
    ...line('also for', aliases?.join(', ') ?? ''),
    ...line(
      'match',
      matchers
        .map(({ type, value, ignoresCase }) => `${MATCH_WORDS[type]} ${value}${ignoresCase ? ', in any case' : ''}`)
        .join(', or '),
    ),
    ...line('access', [...protections, guard].filter(Boolean).join(', ')),
    ...route.steps.map(position => at(steps, position)),
    ...concat(
      route.targets.map(position => at(targets, position)),
      ({ service, problem }) => line('Service', problem ? `${service}: ${problem}` : ''),
    ),
  ]
  return (
    <dl class="steps">
      {lines.map(({ hop, says, verified }) => [
        <dt>{hop}</dt>,
        <dd>
          {says}{' '}
          {!verified && (
            <Tag icon="unknown" tone="unknown">
              not verified
            </Tag>
          )}
        </dd>,
      ])}
    </dl>
  )
}

const MATCH_WORDS = {
  exact: 'exactly',
  segments: 'the subtree',
  characters: 'all that starts with',
  glob: 'the glob',
  regex: 'the pattern',
  'regex-start': 'all that starts with the pattern',
  'regex-search': 'all that holds the pattern',
}

function Route({ route, scene, reach }: { route: MapRoute; scene: Scene; reach: string }): JSX.Element {
  const { atlas, view, fits, above, spelt } = scene
  const isSelected = view.route === route.id
  const object = at(atlas.map.objects, route.object)
  const side = route.marks.find(({ side }) => side === 'loser') ?? route.marks.find(({ side }) => side)
  const fit = fits?.get(route)
  const [matcher] = route.matchers
  const upstream = worstOf(findingsAt('balancer', [route], atlas).filter(finding => !above.includes(finding)))
  const title = (
    <a
      id={`route-${route.id}`}
      href={linkTo({ ...view, route: isSelected ? undefined : route.id })}
      aria-expanded={isSelected}
    >
      <code>
        <Name>{route.label}</Name>
      </code>
      {matcher?.type === 'exact' && <small> exact</small>}
      {matcher?.type.startsWith('regex') && <small> regex</small>}
      <span class="unseen">
        , {hostWords(route)}, {nameOf(object)}
      </span>
    </a>
  )
  const tags = [
    fit && (
      <Tag icon={fit === 'best match' ? 'match' : undefined} tone={fit === 'best match' ? 'public solid' : ''}>
        {fit}
      </Tag>
    ),
    upstream && (
      <Tag icon={upstream} tone={upstream}>
        at the load balancer
      </Tag>
    ),
    side && <Tag icon="conflict">{side.side === 'loser' ? 'loses a conflict' : 'wins a conflict'}</Tag>,
    route.reach !== reach && <ReachTag reach={route.reach} />,
    route.protections.map(type => (
      <Tag icon="locked" tone="internal">
        {type}
      </Tag>
    )),
    isOpen(route) && (
      <Tag icon="open" tone="public">
        open to all
      </Tag>
    ),
  ]
  return (
    <li class={isSelected ? 'selected' : ''}>
      <Node
        hop="route"
        findings={findingsAt('route', [route], atlas)}
        isAbsent={route.takes === 'nothing'}
        title={title}
        tags={tags}
      >
        {route.condition && <p>if {route.condition}</p>}
        {route.answer && route.targets.length > 0 && <p>answers with {route.answer}</p>}
        <p>
          <Name>{nameOf(object)}</Name>
        </p>
      </Node>
      {route.takes !== 'nothing' && <Services route={route} atlas={atlas} />}
      {(isSelected ? marksOn(route, atlas) : (spelt.get(route) ?? [])).map(({ finding, hop }) => (
        <FindingNote atlas={atlas} finding={finding} beside={route} hop={hop} />
      ))}
      {isSelected && <Steps route={route} atlas={atlas} />}
    </li>
  )
}

function Host({ routes, scene, reach }: { routes: MapRoute[]; scene: Scene; reach: string }): JSX.Element {
  const { atlas } = scene
  const first = at(routes, 0)
  const owners = atlas.hostOf(first)?.owners ?? []
  const title = first.host ? (
    <a href={linkTo({ host: first.host })}>
      <Name>{first.host}</Name>
    </a>
  ) : (
    hostWords(first)
  )
  return (
    <li class={routes.every(route => route.reach === 'unserved') ? 'cut' : ''}>
      <Node hop="host" findings={findingsAt('host', routes, atlas)} isAbsent={!first.host} title={title}>
        {owners.length > 0 && (
          <p>
            <Icon name="owner" />
            <span class="unseen">namespace</span> {owners.slice(0, 3).join(', ')}
            {owners.length > 3 && ` and ${owners.length - 3} more`}
          </p>
        )}
      </Node>
      <ul class="fan">
        {routes.map(route => (
          <Route key={route.id} route={route} scene={scene} reach={reach} />
        ))}
      </ul>
    </li>
  )
}

function Balancer({
  position,
  routes,
  ...rest
}: Omit<Scene, 'above' | 'spelt'> & { position: number; routes: MapRoute[] }): JSX.Element {
  const { atlas } = rest
  const { name, controller, facts, frozen } = at(atlas.map.balancers, position)
  const own = findingsAbove(position, routes, atlas)
  const scene = { ...rest, above: own, spelt: firstMentions(routes, own, rest) }
  const reach = widestReach(atlas.routesOfBalancer.get(position) ?? routes)
  const tags = [
    <ReachTag reach={reach} />,
    frozen && (
      <Tag icon="deny" tone="deny">
        {frozen === 'surely' ? 'frozen' : 'probably frozen'}: takes no change
      </Tag>
    ),
  ]
  return (
    <li class="balancer-row">
      {own.slice(0, MOST_NOTES).map(finding => (
        <FindingNote atlas={atlas} finding={finding} hop="balancer" />
      ))}
      {own.length > MOST_NOTES && (
        <a class="more" href={linkTo({ tab: 'findings', q: name })}>
          All {own.length} findings at this load balancer
        </a>
      )}
      <Node
        hop="balancer"
        findings={distinct([...own, ...findingsAt('balancer', routes, atlas)])}
        isAbsent={reach === 'unserved'}
        title={<Name>{name}</Name>}
        tags={tags}
      >
        {[controller, ...facts].map(fact => (
          <p>
            <Name>{fact}</Name>
          </p>
        ))}
      </Node>
      <ul class="fan">
        {[...groupBy(routes, ({ host }) => host)].map(([host, onHost]) => (
          <Host key={host} routes={onHost} scene={scene} reach={reach} />
        ))}
      </ul>
    </li>
  )
}

/** Those that are about the load balancer itself, or that all its routes on the page have there. */
function findingsAbove(position: number, routes: readonly MapRoute[], atlas: Atlas): MapFinding[] {
  const [first = [], ...others] = routes.map(route => findingsAt('balancer', [route], atlas))
  return distinct([
    ...at(atlas.map.balancers, position).findings.map(finding => at(atlas.map.findings, finding)),
    ...first.filter(finding => others.every(own => own.includes(finding))),
  ])
}

function firstMentions(
  routes: readonly MapRoute[],
  above: readonly MapFinding[],
  { atlas, view }: Omit<Scene, 'above' | 'spelt'>,
): Scene['spelt'] {
  const said = new Set(above)
  const objects = new Set(routes.map(({ object }) => object))
  const sayOn = (route: MapRoute): Placed[] => {
    const fresh = marksOn(route, atlas).filter(({ finding }) => {
      // A conflict is spelt out beside the side that should change, if that is in sight.
      if (finding.other === route.object && finding.object !== route.object && objects.has(finding.object)) return false
      return !said.has(finding) && (view.finding ? finding.id === view.finding : finding.severity !== 'info')
    })
    for (const { finding } of fresh.slice(0, MOST_NOTES)) said.add(finding)
    return fresh.slice(0, MOST_NOTES)
  }
  return new Map(routes.map(route => [route, sayOn(route)]))
}

export interface ListProps {
  readonly atlas: Atlas
  readonly view: View
  readonly selection: Selection
  readonly pageSize: number
}

export function Flow({ atlas, view, selection: { routes, fits }, pageSize }: ListProps): JSX.Element {
  const list = paged(
    routes,
    view,
    pageSize,
    routes.findIndex(({ id }) => id === view.route),
  )
  const page = list.pages > 1 ? String(list.page) : undefined
  return (
    <>
      <div class="columns" aria-hidden="true">
        {HOPS.map(hop => (
          <span>{HOP_WORDS[hop]}</span>
        ))}
      </div>
      <ul class="flow">
        {[...groupBy(list.items, ({ balancer }) => balancer)].map(([position, own]) => (
          <Balancer
            key={position}
            position={position}
            routes={own}
            atlas={atlas}
            view={{ ...view, page }}
            fits={fits}
          />
        ))}
      </ul>
      <Pager list={list} view={view} />
    </>
  )
}
