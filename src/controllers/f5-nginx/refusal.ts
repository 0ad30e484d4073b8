import type { BoundIngress } from '../../model/controller.js'
import type { Diagnosis } from '../../model/installation.js'
import type { ClusterView } from '../../model/view.js'
import { isSolver } from '../../toolkit/routing/bound.js'
import { describeHost } from '../../toolkit/routing/hosts.js'
import { listOf } from '../../util/text.js'
import { MERGEABLE, roleOf } from './annotations/table.js'
import { claimantsOf, isRejected, seniority } from './hosts.js'
import { unmetNeeds } from './installation/switches.js'
import { defectsOf } from './validation/index.js'
import { SHARE_HOST } from './validation/spec.js'
import { serversOn } from './virtual-server/holders.js'

interface Orphaned extends Diagnosis {
  /** A master that would serve the minion, if it were valid. */
  readonly rejectedMaster?: BoundIngress
}

/** Why no master serves this minion, if none does. */
export function orphaned(bound: BoundIngress, cluster: ClusterView): Orphaned | undefined {
  const host = bound.ingress.spec.rules[0]?.host
  if (host === undefined || roleOf(bound.ingress) !== 'minion') return undefined
  const claimants = claimantsOf(bound, host, cluster).filter(({ ingress }) => !isSolver(ingress))
  const accepted = claimants.filter(claimant => !isRejected(claimant, cluster))
  const isMaster = ({ ingress }: BoundIngress): boolean => roleOf(ingress) === 'master'
  const [holder, master] = [accepted[0]?.ingress, accepted.find(isMaster)?.ingress]
  const server = serversOn(host, bound, cluster).find(found => !holder || seniority(found, holder) < 0)
  if (server) {
    return {
      evidence: `This minion has no master, because VirtualServer ${server.key} holds ${describeHost(host)}.`,
      fix: `Put its paths in a VirtualServerRoute that ${server.key} delegates to.`,
    }
  }
  if (holder && master && seniority(master, holder) <= 0) return undefined
  if (holder) {
    return {
      evidence: `This minion has no master, because the ordinary Ingress ${holder.key} holds ${describeHost(host)}.`,
      fix: master
        ? `Move the paths of ${holder.key} into minions, then remove its rule so that the master ${master.key} gets the host.`
        : `Once all its paths are in minions, remove them from ${holder.key} and set ${MERGEABLE}: master on it.`,
    }
  }
  const rejectedMaster = claimants.find(isMaster)
  if (rejectedMaster) {
    const { key } = rejectedMaster.ingress
    const evidence = `This minion has no master for ${describeHost(host)}, because F5 NGINX rejects ${key}.`
    return { evidence, fix: `Mend ${key}.`, rejectedMaster }
  }
  if (!cluster.knows('Ingress')) return undefined
  return {
    evidence: `This minion has no master for ${describeHost(host)} in its class.`,
    fix: `Add an Ingress with ${MERGEABLE}: master, this host and no paths.`,
  }
}

function allHostsTaken(bound: BoundIngress, cluster: ClusterView): Diagnosis | undefined {
  const holders: { kind: string; text: string }[] = []
  for (const { host } of bound.ingress.spec.rules) {
    const ingresses = claimantsOf(bound, host, cluster).filter(claimant => !isRejected(claimant, cluster))
    const [holder] = [...ingresses.map(({ ingress }) => ingress), ...serversOn(host, bound, cluster)].sort(seniority)
    if (!holder || seniority(holder, bound.ingress) >= 0) return undefined
    holders.push({ kind: holder.kind, text: `${holder.kind} ${holder.key} holds ${describeHost(host)}` })
  }
  const areIngresses = holders.every(({ kind }) => kind === 'Ingress')
  const taken = listOf(
    holders.map(({ text }) => text),
    'and',
    3,
  )
  return {
    evidence: `All its hosts are taken by older ${areIngresses ? 'Ingresses' : 'objects'}: ${taken}.`,
    fix: areIngresses
      ? `Delete one of them, or share the host (${MERGEABLE}). ${SHARE_HOST}`
      : 'Use another host, or put the paths in a VirtualServerRoute that the VirtualServer delegates to.',
  }
}

export function refusal(bound: BoundIngress, cluster: ClusterView): Diagnosis | undefined {
  const defects = defectsOf(bound, cluster)
    .filter(({ tolerated }) => !tolerated)
    .map(({ complaint, condition, fix }) => ({
      certain: !condition,
      evidence: `${complaint}. F5 NGINX rejects the whole Ingress${condition ? ` ${condition}` : ''}.`,
      fix,
    }))
  const needs = unmetNeeds(bound, cluster).map(({ certain, message, fix }) => ({ certain, evidence: message, fix }))
  const causes = [...defects, ...needs]
  const unserved = roleOf(bound.ingress) === 'minion' ? orphaned : allHostsTaken
  return causes.find(({ certain }) => certain) ?? unserved(bound, cluster) ?? causes[0]
}
