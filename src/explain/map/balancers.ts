import { placesOf } from '../../addons/gateway-api/attachment.js'
import { servicesBeforeGateway } from '../../addons/gateway-api/gateway-services.js'
import type { Gateway } from '../../addons/gateway-api/records.js'
import type { Service } from '../../model/records.js'
import type { Reviewed } from '../../model/resource.js'
import { selectedWorkloads } from '../../toolkit/neighbours.js'
import { concat, distinct, groupBy, NONE } from '../../util/collections.js'
import { capitalised, compareText, listOf } from '../../util/text.js'
import { labelOf } from '../deletion/probe.js'
import { exposureOfGateway, exposureOfService, widestOf, type Exposure } from '../exposure.js'
import { controllerTitle } from '../gateway/words.js'
import { addressesOf } from '../object-explanation.js'

import type { ClusterSnapshot } from '../snapshot.js'
import type { Table } from '../tables.js'

/** Where requests come in: a routing table, a Gateway, or a Service of its own. */
export interface Balancer {
  readonly name: string
  readonly controller: string
  readonly facts: readonly string[]
  /** The Services in front of it. */
  readonly fronts: readonly Service[]
  /** The objects whose findings are its own. */
  readonly parts: readonly Reviewed[]
  readonly exposure: Exposure
}

export function placeholder(name: string, controller: string): Balancer {
  return { name, controller, facts: NONE, fronts: NONE, parts: NONE, exposure: undefined }
}

export const NO_BALANCER = placeholder('No load balancer', 'no controller')

const NODE_PORTS = placeholder('Ports of the nodes', 'type NodePort')

export function isEntrance({ spec }: Service): boolean {
  return spec.type === 'LoadBalancer' || spec.type === 'NodePort' || spec.externalIPs.length > 0
}

function fact(title: string, values: readonly string[]): string[] {
  return values.length > 0 ? [`${title} ${listOf(distinct(values), 'and', 3)}`] : []
}

function factsOf(fronts: readonly Service[], addressed: readonly Reviewed[]): string[] {
  return [
    ...fact(
      'behind Service',
      fronts.map(({ key }) => key),
    ),
    ...fact('at', concat([...fronts, ...addressed], addressesOf).sort()),
  ]
}

export class Balancers {
  /** By the workload that they lead to, as `Kind namespace/name`, which is also the label of its table. */
  readonly #fronts: ReadonlyMap<string, readonly { readonly service: Service }[]>

  constructor(private readonly snapshot: ClusterSnapshot) {
    const services = snapshot.services.filter(isEntrance).sort((a, b) => compareText(a.key, b.key))
    const links = concat(services, service =>
      selectedWorkloads(service, snapshot.around()).map(workload => ({ to: labelOf(workload), service })),
    )
    this.#fronts = groupBy(links, ({ to }) => to)
  }

  ofTable({ controller, label, ingresses, objects }: Table): Balancer {
    const cluster = this.snapshot.around()
    const fronts = this.#fronts.get(label)?.map(({ service }) => service) ?? NONE
    const [first] = ingresses
    const classes = ingresses.map(({ className }) => className).filter(name => name && label !== `class ${name}`)
    const isUnknown = first && controller === cluster.catalogue.fallback
    return {
      name: capitalised(label),
      controller: isUnknown ? (first.ingressClass?.controller ?? 'unknown controller') : controller.title,
      facts: [
        ...(first && !isUnknown && !ingresses.some(({ certain }) => certain) ? ['(the controller is a guess)'] : []),
        ...fact('class', classes.sort()),
        ...factsOf(fronts, [...ingresses.map(({ ingress }) => ingress), ...objects]),
      ],
      fronts,
      parts: [...fronts, ...objects.filter(object => !cluster.catalogue.kindOf(object).routesOf)],
      exposure: widestOf(fronts.map(service => exposureOfService(service, cluster))),
    }
  }

  ofGateway(gateway: Gateway): Balancer {
    const cluster = this.snapshot.around()
    const fronts = servicesBeforeGateway(gateway, cluster).seen
    const places = placesOf(gateway, cluster)
    const ports = places.map(({ listener }) => `${listener.protocol} ${listener.port}`)
    return {
      name: labelOf(gateway),
      controller: controllerTitle(gateway, cluster),
      facts: [`class ${gateway.spec.className}`, ...fact('listens on', ports), ...factsOf(fronts, [gateway])],
      fronts,
      parts: distinct([gateway, ...places.map(({ owner }) => owner), ...fronts]),
      exposure: exposureOfGateway(gateway, cluster),
    }
  }

  ofService(service: Service): Balancer {
    const cluster = this.snapshot.around(service)
    const { type, externalIPs } = service.spec
    if (type === 'NodePort' && externalIPs.length === 0) return NODE_PORTS
    return {
      name: labelOf(service),
      controller: cluster.serviceOwner(service)?.title ?? `type ${type}`,
      facts: fact('at', [...addressesOf(service), ...externalIPs]),
      fronts: [service],
      parts: NONE,
      exposure: externalIPs.length > 0 && type !== 'LoadBalancer' ? undefined : exposureOfService(service, cluster),
    }
  }
}
