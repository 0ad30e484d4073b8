import type { JSX } from 'preact'
import type { MapRoute } from '../explain/map/model.js'
import { concat, distinct } from '../util/collections.js'
import { at, isOpen, widestReach, type Atlas, type Host } from './atlas.js'
import type { ListProps } from './flow.js'
import { FindingNote, FindingsTag, Name, Pager, ReachTag, Tag } from './parts.js'
import { linkTo, paged } from './view.js'
import { figure } from './words.js'

const MOST_OWNERS = 8

export function hostsAmong(routes: readonly MapRoute[], atlas: Atlas): Host[] {
  const names = new Set(routes.map(({ host }) => host))
  return atlas.hosts.filter(({ name }) => names.has(name))
}

function HostRow({ host: { name, routes, owners }, atlas }: { host: Host; atlas: Atlas }): JSX.Element {
  const balancers = distinct(routes.map(({ balancer }) => at(atlas.map.balancers, balancer).name))
  return (
    <tr>
      <th scope="row">
        <a href={linkTo({ host: name })}>
          <Name>{name}</Name>
        </a>
      </th>
      <td>
        <div class="tags">
          {owners.slice(0, MOST_OWNERS).map(namespace => (
            <a class="tag" href={linkTo({ tab: 'hosts', namespace })}>
              {namespace}
            </a>
          ))}
          {owners.length > MOST_OWNERS && `and ${figure(owners.length - MOST_OWNERS)} more`}
        </div>
      </td>
      <td>
        <div class="tags">
          <ReachTag reach={widestReach(routes)} />
          {routes.some(isOpen) && (
            <Tag icon="open" tone="public">
              open to all
            </Tag>
          )}
          <FindingsTag findings={distinct(concat(routes, route => atlas.findingsOn(route)))} />
        </div>
      </td>
      <td class="wide">
        {balancers.slice(0, 2).join(', ')}
        {balancers.length > 2 && ` and ${figure(balancers.length - 2)} more`}
      </td>
      <td class="wide count">{figure(routes.length)}</td>
    </tr>
  )
}

export function Hosts({ atlas, view, selection, pageSize }: ListProps): JSX.Element {
  const list = paged(hostsAmong(selection.routes, atlas), view, pageSize)
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>Host</th>
            <th>Namespaces</th>
            <th>State</th>
            <th class="wide">Load balancer</th>
            <th class="wide count">Routes</th>
          </tr>
        </thead>
        <tbody>
          {list.items.map(host => (
            <HostRow host={host} atlas={atlas} />
          ))}
        </tbody>
      </table>
      <Pager list={list} view={view} />
    </>
  )
}

export function Findings({ atlas, view, selection, pageSize }: ListProps): JSX.Element {
  const list = paged(selection.findings, view, pageSize)
  return (
    <>
      <ul class="findings">
        {list.items.map(finding => (
          <li>
            <FindingNote atlas={atlas} finding={finding} />
          </li>
        ))}
      </ul>
      <Pager list={list} view={view} />
    </>
  )
}
