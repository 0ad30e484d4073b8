import type { ComponentChildren, JSX } from 'preact'
import type { MapFinding, MapRoute } from '../explain/map/model.js'
import { distinct, distinctBy, groupBy } from '../util/collections.js'
import { at, isOpen, isPublic, mayBeOpen, SEVERITY_CHOICES, type Atlas } from './atlas.js'
import { Icon, type IconName } from './parts.js'
import { linkTo, type View } from './view.js'
import { counted, figure, hopInSentence, nameOf } from './words.js'

/** The four answers on top. They are for the whole map, whatever the filters. */

const MOST_LINES = 3

interface Line {
  readonly title: string
  readonly detail: string
  readonly view: View
}

interface CardProps {
  readonly icon: IconName
  readonly tone: string
  readonly title: string
  readonly headline: string
  readonly view: View
  readonly lines: readonly Line[]
  readonly children: ComponentChildren
  /** Fills the room that few lines leave. */
  readonly advice?: string | false
}

function Card({ icon, tone, title, headline, view, lines, children, advice }: CardProps): JSX.Element {
  return (
    <section class={`card ${tone}`}>
      <h2>
        <Icon name={icon} /> {title}
      </h2>
      <p class="headline">{lines.length > 0 ? <a href={linkTo(view)}>{headline}</a> : headline}</p>
      <p class="aside">{children}</p>
      <ul>
        {distinctBy(lines, ({ title }) => title)
          .slice(0, MOST_LINES)
          .map(line => (
            <li>
              <a href={linkTo(line.view)} title={line.title}>
                {line.title}
              </a>
              <span>{line.detail}</span>
            </li>
          ))}
      </ul>
      {advice && <p class="advice">{advice}</p>}
    </section>
  )
}

function Counts({ counts }: { counts: readonly (readonly [number, string, View])[] }): JSX.Element {
  const links = counts
    .filter(([count]) => count > 0)
    .map(([count, words, view]) => <a href={linkTo(view)}>{`${figure(count)} ${words}`}</a>)
  return <>{links.map((link, index) => (index > 0 ? [', ', link] : link))}</>
}

function Public({ atlas }: { atlas: Atlas }): JSX.Element {
  const { routes, objects } = atlas.map
  const reachable = routes.filter(isPublic)
  const open = reachable.filter(isOpen)
  const unknown = routes.filter(({ reach, takes }) => reach === 'unknown' && takes !== 'nothing')
  const titleOf = (route: MapRoute): string => route.host || nameOf(at(objects, route.object))
  const lines = [...groupBy([...open, ...reachable], titleOf)].map(([title, own]) => ({
    title,
    detail: own.some(isOpen) ? 'open to all' : own.every(({ isGuarded }) => isGuarded) ? 'guarded' : '',
    view: at(own, 0).host ? { host: title } : { route: at(own, 0).id },
  }))
  const probable = reachable.filter(({ reach }) => reach !== 'public').length
  const none = unknown.length > 0 ? 'None known' : 'None'
  const headline = `${counted(reachable.length, 'route')}${probable === reachable.length ? ', probably' : ''}`
  return (
    <Card
      icon="public"
      tone="public"
      title="Public"
      headline={reachable.length > 0 ? headline : none}
      view={{ reach: 'public' }}
      lines={lines}
      advice={
        probable === reachable.length &&
        probable + unknown.length > 0 &&
        'The objects do not tell for sure. To settle it, set internetFacing for each class in a --policy.'
      }
    >
      <Counts
        counts={[
          [open.length, 'open to all', { reach: 'open' }],
          [reachable.filter(mayBeOpen).length, 'with unknown access', { reach: 'unchecked' }],
          [probable < reachable.length ? probable : 0, 'only probably', { reach: 'public' }],
          [unknown.length, `${reachable.length > 0 ? 'more ' : ''}of unknown exposure`, { reach: 'unknown' }],
        ]}
      />
    </Card>
  )
}

function Owners({ atlas: { hosts } }: { atlas: Atlas }): JSX.Element {
  const shared = hosts.filter(({ owners }) => owners.length > 1).sort((a, b) => b.owners.length - a.owners.length)
  const largest = [...groupBy(hosts, ({ owners }) => at(owners, 0))].sort(([, a], [, b]) => b.length - a.length)
  const lines = [
    ...shared.slice(0, MOST_LINES).map(({ name, owners }) => ({
      title: name,
      detail: counted(owners.length, 'namespace'),
      view: { host: name },
    })),
    ...largest.map(([namespace, own]) =>
      largest.length < hosts.length
        ? { title: `namespace ${namespace}`, detail: counted(own.length, 'host'), view: { tab: 'hosts', namespace } }
        : { title: at(own, 0).name, detail: namespace, view: { host: at(own, 0).name } },
    ),
  ]
  const namespaces = distinct(hosts.flatMap(({ owners }) => owners))
  return (
    <Card
      icon="owner"
      tone=""
      title="Owners"
      headline={counted(hosts.length, 'host')}
      view={{ tab: 'hosts' }}
      lines={lines}
    >
      in {counted(namespaces.length, 'namespace')},{' '}
      {shared.length > 0 ? (
        <Counts counts={[[shared.length, 'shared', { tab: 'hosts', owners: 'several' }]]} />
      ) : (
        'none shared'
      )}
    </Card>
  )
}

/** The parties of a conflict, or else the faulty hop. */
function detailOf(finding: MapFinding, route: MapRoute | undefined, { map }: Atlas): string {
  const parties = distinct([finding.object, finding.other ?? finding.object].map(own => at(map.objects, own).namespace))
  if (finding.isConflict || !route) return parties.join(', ')
  return hopInSentence(route.marks.find(mark => map.findings[mark.finding] === finding)?.hop ?? 'balancer')
}

function Faults({ atlas, severity }: { atlas: Atlas; severity: 'broken' | 'conflict' }): JSX.Element {
  const { findings, objects } = atlas.map
  const among = (choice: string): MapFinding[] => findings.filter(found => SEVERITY_CHOICES.get(choice)?.test(found))
  const own = among(severity)
  const routes = distinct(own.flatMap(found => atlas.routesWith(found)))
  const lines = own.map(found => {
    const affected = atlas.routesWith(found)
    const route = affected.find(({ object }) => object === found.object) ?? affected[0]
    const hosts = distinct(affected.map(({ host }) => host))
    const place = route?.host
      ? route.host + (route.label.startsWith('/') ? route.label : '')
      : nameOf(at(objects, found.object))
    return {
      title: hosts.length > 1 ? `${counted(hosts.length, 'host')}: ${found.rule}` : place,
      detail: detailOf(found, route, atlas),
      view: { finding: found.id, tab: route ? undefined : 'findings' },
    }
  })
  const tone = own.length === 0 ? '' : own.some(found => found.severity === 'deny') ? 'deny' : 'warn'
  const isBroken = severity === 'broken'
  const rest = isBroken ? findings.length - own.length - among('conflict').length : 0
  const headline = own.length === 0 ? 'Nothing found' : counted(own.length, isBroken ? 'fault' : 'conflict')
  return (
    <Card
      icon={isBroken ? 'warn' : 'conflict'}
      tone={tone}
      title={isBroken ? 'Broken' : 'In conflict'}
      headline={headline}
      view={{ severity, tab: own.every(found => atlas.routesWith(found).length > 0) ? undefined : 'findings' }}
      lines={lines}
      advice={
        own.length === 0 &&
        (isBroken
          ? 'No route is known to lose requests or a protection.'
          : 'No two objects want the same requests or setting.')
      }
    >
      {own.length > 0 && `on ${counted(routes.length, 'route')}${rest > 0 ? ', and ' : ''}`}
      <Counts counts={[[rest, `other finding${rest === 1 ? '' : 's'}`, { tab: 'findings' }]]} />
    </Card>
  )
}

export function Summary({ atlas }: { atlas: Atlas }): JSX.Element {
  return (
    <div class="summary">
      <Public atlas={atlas} />
      <Owners atlas={atlas} />
      <Faults atlas={atlas} severity="broken" />
      <Faults atlas={atlas} severity="conflict" />
    </div>
  )
}
