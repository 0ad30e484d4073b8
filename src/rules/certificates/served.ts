import type { Certificate, KeyPair } from '../../model/hops.js'
import type { Reviewed } from '../../model/resource.js'
import type { RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { concat, distinct, groupBy, mapDefined, NONE } from '../../util/collections.js'
import { perView } from '../../util/memo.js'

export interface HostCertificate<C extends Certificate = Certificate> {
  readonly host: string
  readonly certificate: C
}

export type SecretCertificate = Extract<Certificate, { type: 'secret' }>

/** For the hosts of its routes and those that it lists for TLS, as far as it can be told. */
export const certificatesOf = perView((set: RouteSet, cluster: ClusterView): readonly HostCertificate[] => {
  const hops = hopsOf(set, cluster)
  const listed = set.certificateHosts?.().map(({ text }) => text) ?? []
  return mapDefined(distinct([...set.routes.map(({ host }) => host), ...listed]), host => {
    const certificate = hops.certificate(host)
    return certificate && { host, certificate }
  })
})

/** One Secret, with the hosts that get it. */
export interface ServedSecret extends SecretCertificate {
  readonly hosts: readonly string[]
}

/** Those that the object names itself. One that it borrows from another is that one's to answer for. */
export const servedSecretsOf = perView((set: RouteSet, cluster: ClusterView): readonly ServedSecret[] => {
  const served = mapDefined(certificatesOf(set, cluster), ({ host, certificate }) =>
    certificate.type === 'secret' && !certificate.isBorrowed ? { host, certificate } : undefined,
  )
  const bySecret = groupBy(served, ({ certificate }) => `${certificate.namespace}/${certificate.name}`)
  return mapDefined(bySecret.values(), all => all[0] && { ...all[0].certificate, hosts: all.map(({ host }) => host) })
})

export const listenerSecretsOf = perView((object: Reviewed, cluster: ClusterView): readonly KeyPair[] =>
  concat(cluster.catalogue.pluginsWith('keyPairs'), plugin => plugin.keyPairs?.(object, cluster) ?? NONE),
)
