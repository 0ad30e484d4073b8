import type { BalancerPort } from '../../model/hops.js'
import type { Plugin, ServiceOwner } from '../../model/plugin.js'
import type { Service, ServicePort } from '../../model/records.js'
import { wakingOn } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { cloudsOf } from '../../toolkit/shared/platform.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { distinct, mapDefined } from '../../util/collections.js'
import { CLOUDS, type Cloud } from './clouds.js'
import { hetznerController, hetznerLocation, ID } from './rules/hetzner-location.js'

function balancerPort(cloud: Cloud, { annotations }: Service, port: ServicePort): BalancerPort | undefined {
  const { prefix, proxyHeader } = cloud
  const found = cloud.port(port, name => annotations.get(prefix + name))
  if (!found) return undefined
  const { endsTls, readsHttp, encrypts, sendsProxyHeader } = found
  const stem = prefix.slice(prefix.indexOf('/') + 1)
  const names = mapDefined([endsTls, readsHttp, encrypts], name => (name ? stem + name : undefined))
  const isHeaderNamed = sendsProxyHeader && annotations.has(prefix + proxyHeader.name)
  return {
    sends: encrypts ? 'tls' : names.length > 0 ? 'plain' : 'passes',
    endsTls: Boolean(endsTls),
    setsForwardedProto: Boolean(readsHttp),
    sendsProxyHeader,
    because: distinct(isHeaderNamed ? [...names, stem + proxyHeader.name] : names).join(', ') || `on ${cloud.title}`,
    howToSendProxyHeader: `Set ${prefix}${proxyHeader.name}: "${proxyHeader.value}"`,
  }
}

/** A cloud's annotations name it, unless the Nodes are elsewhere. Without Nodes, they must be the only cloud's. */
function serviceOwner(service: Service, cluster: ClusterView): ServiceOwner | undefined {
  if (service.spec.type !== 'LoadBalancer' || service.spec.loadBalancerClass) return undefined
  const keys = [...service.annotations.keys()]
  const named = CLOUDS.filter(({ prefix }) => keys.some(key => key.startsWith(prefix)))
  if (named.length === 0) return undefined
  const platforms = cloudsOf(cluster)
  const isAlone = named.length === 1 && !keys.some(key => /\/(?:aws|azure)-/.test(key))
  const cloud = platforms.length > 0 ? named.find(({ id }) => platforms.includes(id)) : isAlone ? named[0] : undefined
  return (
    cloud && {
      title: `the cloud controller of ${cloud.title}`,
      why: `It has annotations that start with ${cloud.prefix}.`,
      present: platforms.length > 0,
      balancerPort: port => balancerPort(cloud, service, port),
    }
  )
}

export const cloudBalancers: Plugin = {
  id: ID,
  title: "Other clouds' load balancers",
  listedUnder: 'protocols',
  annotationPrefixes: CLOUDS.map(({ prefix }) => prefix),
  serviceOwner,
  installation: hetznerController,
  rules: wakingOn({ service: [isLoadBalancer] }, [hetznerLocation]),
}
