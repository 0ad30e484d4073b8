import type { Fault } from '../../../model/finding.js'
import type { Service } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { hasOtherAddress } from '../../../toolkit/shared/sockets.js'
import { heldAddresses, metallbSetting, wantedAddresses } from '../../../toolkit/shared/wanted-addresses.js'
import { listOf, quote } from '../../../util/text.js'
import { advertisement, ALLOCATOR, metallbService, pool } from '../examples.js'
import { controllersFor, ID, isRead, isServed } from '../installation.js'
import { advertisementKinds, allAdvertisements, poolKind, type Pool } from '../kinds.js'
import { advertises, fewAddressesOf, mayHold, poolsFor } from '../pools.js'
import { malformedRequest } from './invalid-request.js'
import { isClosedTo } from './ip-not-shared.js'

const PENDING = 'so the Service stays pending'

function named(pools: readonly Pool[], conjunction: 'and' | 'or'): string {
  return listOf(pools.map(({ name }) => quote(name)).sort(), conjunction, 4)
}

/** The ConfigMap that held the pools before 0.13. */
function hasOldConfig(service: Service, cluster: ClusterView): boolean {
  return controllersFor(service, cluster).some(
    ({ workload, release }) => release && cluster.configMap(workload.namespace, 'config')?.data.has('config'),
  )
}

function poolsAreKnown(service: Service, cluster: ClusterView): boolean {
  if (!isServed(service, cluster) || malformedRequest(service)) return false
  if (!cluster.knows(poolKind.id) && !hasOldConfig(service, cluster)) return false
  return !controllersFor(service, cluster).some(({ release }) => isBefore(release, '0.13'))
}

function whyNoPool(service: Service, cluster: ClusterView): Omit<Fault, 'subject'> | undefined {
  const { all, named: ofName, offering, admitting } = poolsFor(service, cluster)
  const [name, wanted] = [metallbSetting(service, 'address-pool'), wantedAddresses(service, ID)]
  const isUsedUp = (one: Pool): boolean => fewAddressesOf(one)?.every(ip => isClosedTo(service, ip, cluster)) ?? false
  const hasWhatItWants = service.addresses.length > 0 && !wanted.some(({ ip }) => hasOtherAddress(service, ip))
  if (!hasWhatItWants && wanted.length === 0 && admitting.length > 0 && admitting.every(isUsedUp)) {
    const message = `Other Services hold every address of IPAddressPool ${named(admitting, 'and')}, and none can be shared, ${PENDING}.`
    const fix =
      'Add addresses. To share one, give both Services one allow-shared-ip value and externalTrafficPolicy Cluster.'
    return { field: 'spec.type', message, fix }
  }
  if (admitting.length > 0 || (hasWhatItWants && (!name?.text || all.length === 0))) return undefined
  if (all.length === 0) {
    const message = `MetalLB has no IPAddressPool in its namespace, ${PENDING}. Since 0.13 it reads no pools from a ConfigMap.`
    return {
      field: 'spec.type',
      sharedCause: 'no pool',
      message,
      fix: 'Create an IPAddressPool and an advertisement there.',
    }
  }
  const field = wanted[0]?.field ?? name?.field ?? 'spec.type'
  if (name && ofName.length === 0) {
    const message = `address-pool ${quote(name.text)} names no IPAddressPool, ${PENDING}.`
    return { field: name.field, message, fix: `Use ${named(all, 'or')}, or create the pool.` }
  }
  if (offering.length > 0) {
    const message = `The serviceAllocation of IPAddressPool ${named(offering, 'and')} leaves this Service out, so it stays pending.`
    return { field, message, fix: 'Use another pool, or add the namespace or labels of the Service to it.' }
  }
  if (wanted.length === 0) {
    const message = `Every IPAddressPool has autoAssign: false, and no address or pool is asked for, ${PENDING}.`
    return { field, message, fix: `Set metallb.io/address-pool to ${named(all, 'or')}.` }
  }
  const ranges = ofName.flatMap(({ settings }) => settings.addresses ?? []).map(quote)
  return {
    field,
    message: `${name?.text ? `IPAddressPool ${quote(name.text)} does not offer` : 'No IPAddressPool offers'} ${listOf(wanted.map(({ ip }) => ip))}, ${PENDING}.`,
    fix: `Use an address in ${listOf(ranges, 'or', 3)}, or add this one to the pool.`,
  }
}

export const noPool = defineRule({
  id: 'metallb-no-pool',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'No IPAddressPool can give the Service an address.',
  why: 'The address is outside the pools, or the pool is missing, is used up, is kept for other Services, or assigns only when asked.',
  source: ALLOCATOR,
  examples: () => ({
    given: [pool(), advertisement()],
    bad: [metallbService('shop/web', { loadBalancerIPs: '192.0.2.10' })],
    good: [metallbService('shop/web', { loadBalancerIPs: '203.0.113.10' })],
  }),
  *service(service, cluster) {
    const fault = poolsAreKnown(service, cluster) && whyNoPool(service, cluster)
    if (fault) yield { subject: 'pool', ...fault }
  },
})

export const notAdvertised = defineRule({
  id: 'metallb-pool-not-advertised',
  severity: 'warn',
  harms: 'self',
  summary: "No advertisement covers the pool of the Service's address.",
  why: 'The Service gets an address and looks healthy, but no speaker announces it. Calico or Cilium may do that instead.',
  source: 'metallb/metallb internal/config/config.go',
  examples: () => ({
    given: [pool(), advertisement({ ipAddressPools: ['other'] }, 'BGPAdvertisement')],
    bad: [advertisement({ ipAddressPools: ['other'] }), metallbService('shop/web')],
    good: [advertisement(), metallbService('shop/web')],
  }),
  *service(service, cluster) {
    if (!poolsAreKnown(service, cluster) || !advertisementKinds.every(({ id }) => cluster.knows(id))) return
    const [controllers, held] = [controllersFor(service, cluster), heldAddresses(service)]
    const advertisements = cluster.lookup(allAdvertisements, '').filter(found => isRead(found, controllers))
    const { admitting } = poolsFor(service, cluster)
    const holding = admitting.filter(candidate => held.some(({ ip }) => mayHold(candidate, ip)))
    const pools = holding.length > 0 ? holding : admitting
    if (pools.length === 0 || pools.some(one => advertisements.some(found => advertises(found, one)))) return
    const subject = named(pools, 'or')
    yield {
      subject,
      field: 'spec.type',
      sharedCause: subject,
      message: `No L2Advertisement or BGPAdvertisement covers IPAddressPool ${subject}. Unless something else announces it, clients cannot reach the address.`,
      fix: "Create an L2Advertisement for the pool, in MetalLB's namespace.",
    }
  },
})
