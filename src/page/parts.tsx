import type { ComponentChildren, JSX } from 'preact'
import type { Hop, MapFinding, MapRoute, Reach, Severity } from '../explain/map/model.js'
import { at, type Atlas } from './atlas.js'
import { changed, linkTo, type Paged, type View } from './view.js'
import { counted, figure, hopInSentence, nameOf, REACH_WORDS, SEVERITY_WORDS } from './words.js'

/** The small pieces that every part of the page uses. Each meaning has a shape and a word as well as a colour. */

const ICONS = {
  deny: 'M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM5.8 5.8l4.4 4.4m0-4.4l-4.4 4.4',
  warn: 'M8 1.8l6.7 12H1.3zM8 6.3v3.4m0 1.9v.2',
  info: 'M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM8 7.3v4M8 4.7v.2',
  public: 'M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM1.5 8h13M8 1.5c-3.4 3.6-3.4 9.4 0 13 3.4-3.6 3.4-9.4 0-13',
  internal: 'M2 7.5L8 2l6 5.5M3.7 6.5V14h8.6V6.5',
  unknown: 'M5 5.5a3 3 0 114.5 2.6C8.5 8.7 8 9.2 8 10.3M8 13.3v.2',
  unserved: 'M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM3.4 3.4l9.2 9.2',
  locked: 'M3 7h10v7H3zM5.2 7V4.8a2.8 2.8 0 015.6 0V7',
  open: 'M3 7h10v7H3zM5.2 7V4.3a2.8 2.8 0 015.4-1',
  conflict: 'M1.5 5h9M8 2.5L10.5 5 8 7.5M14.5 11h-9M8 8.5L5.5 11 8 13.5',
  owner: 'M8 2a2.8 2.8 0 100 5.6A2.8 2.8 0 008 2zM2.5 14c.3-5 10.7-5 11 0',
  match: 'M2.5 8.5l3.7 3.7 7.3-8.2',
  theme: 'M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zm0 0v13M8 5h5.5M8 8h6.5M8 11h5.5',
}
export type IconName = keyof typeof ICONS

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  )
}

export function Tag({
  icon,
  tone = '',
  children,
}: {
  icon?: IconName
  tone?: string
  children: ComponentChildren
}): JSX.Element {
  return (
    <span class={`tag ${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  )
}

export function ReachTag({ reach }: { reach: Reach }): JSX.Element {
  const icon = reach === 'probably-public' ? 'public' : reach === 'probably-internal' ? 'internal' : reach
  return (
    <Tag icon={icon} tone={icon === reach ? icon : `${icon} unsure`}>
      {REACH_WORDS[reach]}
    </Tag>
  )
}

export function worstOf(findings: readonly MapFinding[]): Severity | undefined {
  return (['deny', 'warn', 'info'] as const).find(severity => findings.some(found => found.severity === severity))
}

/** `2 warnings`, for the worst kind among them. */
export function FindingsTag({ findings }: { findings: readonly MapFinding[] }): JSX.Element | null {
  const worst = worstOf(findings)
  if (!worst) return null
  const { length } = findings.filter(({ severity }) => severity === worst)
  return (
    <Tag icon={worst} tone={`${worst} solid`}>
      {length > 1 ? counted(length, SEVERITY_WORDS[worst]) : SEVERITY_WORDS[worst]}
    </Tag>
  )
}

/** A long name that wraps after its dots and slashes. */
export function Name({ children }: { children: string }): JSX.Element {
  return <>{children.split(/(?<=[./])(?=\w)/).map((part, index) => (index > 0 ? [<wbr />, part] : part))}</>
}

interface NoteProps {
  readonly atlas: Atlas
  readonly finding: MapFinding
  /** Absent outside the drawing. */
  readonly hop?: Hop
  readonly beside?: MapRoute
}

/** A finding with its fix, and the way to the other side of a conflict. */
export function FindingNote({ atlas, finding, hop, beside }: NoteProps): JSX.Element {
  const { id, severity, rule, impact, object, other, field, message, fix } = finding
  const routes = atlas.routesWith(finding)
  const rival = beside?.object === other ? object : other
  const rivalRoute = other === undefined ? undefined : routes.find(route => route.object === rival && route !== beside)
  return (
    <div class={`note ${severity} ${beside ? `at-${hop ?? ''}` : 'above'}`}>
      <p class="note-head">
        <strong>
          <Icon name={severity} /> <span class="severity">{SEVERITY_WORDS[severity]}</span>
          {hop && ` at the ${hopInSentence(hop)}`}
          {impact && `: ${impact}`}
        </strong>
        <code>{rule}</code>
      </p>
      <p>
        {beside?.object !== object && <b>{nameOf(at(atlas.map.objects, object))}: </b>}
        {message}
      </p>
      <p>
        <b>Fix:</b> {fix}
      </p>
      <p class="note-foot">
        <code>{field}</code>
        {rivalRoute && (
          <a href={linkTo({ finding: id, route: rivalRoute.id })}>
            Other side: {nameOf(at(atlas.map.objects, rivalRoute.object))}
          </a>
        )}
        {routes.length > (hop === undefined ? 0 : rivalRoute ? 2 : 1) && (
          <a href={linkTo({ finding: id })}>Show its {counted(routes.length, 'route')}</a>
        )}
      </p>
    </div>
  )
}

export function Pager({ list, view }: { list: Paged<unknown>; view: View }): JSX.Element | null {
  const { page, pages, from, items, total } = list
  if (pages === 1) return null
  const step = (title: string, to: number): JSX.Element =>
    to === page || to < 1 || to > pages ? (
      <span class="spacer" />
    ) : (
      <a class="button" href={linkTo(changed(view, { page: String(to) }))}>
        {title}
      </a>
    )
  return (
    <nav class="pager" aria-label="Pages">
      {step('First', 1)}
      {step('Previous', page - 1)}
      <span>
        {figure(from + 1)} to {figure(from + items.length)} of {figure(total)}
      </span>
      {step('Next', page + 1)}
      {step('Last', pages)}
    </nav>
  )
}
