import { stopsBalancer } from '../engine/frozen-balancers.js'
import type { BoundIngress } from '../model/controller.js'
import type { Finding } from '../model/finding.js'
import type { Installation } from '../model/installation.js'
import { identityOf } from '../model/resource.js'
import { namesNoClass } from '../rules/classes/classless.js'
import { neverPublished, outOfScope, publicationOf } from '../rules/status/diagnose.js'
import { describeInstallation, installationsServing } from '../toolkit/installation/installations.js'
import { balancerOf } from '../toolkit/routing/bound.js'
import { concat } from '../util/collections.js'
import { beingDeleted, describeEvent, firstCause, found, type Cause, type Found } from './causes.js'
import { serviceCause } from './service-cause.js'
import type { ClusterSnapshot } from './snapshot.js'

type Check = (bound: BoundIngress, snapshot: ClusterSnapshot) => Found | string

function serving(bound: BoundIngress, snapshot: ClusterSnapshot): readonly Installation[] {
  return installationsServing(bound, snapshot.around(bound.ingress))
}

function sharingBalancer(bound: BoundIngress, snapshot: ClusterSnapshot): BoundIngress[] {
  const { id } = balancerOf(bound)
  return snapshot.ingresses.filter(
    other => other !== bound && other.controller === bound.controller && balancerOf(other).id === id,
  )
}

const unserved: Check = (bound, snapshot) => {
  const fault = snapshot.faults(bound.ingress).find(finding => snapshot.rule(finding)?.leavesUnserved)
  if (fault) return found('no-controller', { evidence: fault.message, fix: fault.fix })
  if (!namesNoClass(bound.ingress) || bound.className) return 'Its class is in order.'
  return 'It names no class, and whether a controller takes such an Ingress cannot be seen.'
}

const excluded: Check = (bound, snapshot) => {
  const diagnosis = outOfScope(bound, snapshot.around(bound.ingress))
  if (diagnosis) return found('out-of-scope', diagnosis)
  const [installation] = serving(bound, snapshot)
  return installation
    ? `No visible filter of ${describeInstallation(installation)} leaves it out.`
    : 'No workload of its controller is visible, so its flags were not checked.'
}

/** A later success makes an earlier refusal history. */
function refusalEvents({ ingress, controller }: BoundIngress, snapshot: ClusterSnapshot): string[] {
  const events = snapshot.eventsOf(ingress)
  const accepted = events.findIndex(({ reason }) => /^(AddedOrUpdated|SuccessfullyReconciled)/.test(reason))
  const refusals = events
    .slice(0, accepted < 0 ? undefined : accepted)
    .filter(({ reason }) => controller.diagnostics?.refusalEvents?.includes(reason))
  return refusals.slice(0, 3).map(describeEvent)
}

/** A denial first, since it lies with the member that should change. */
export function faultStoppingAll(members: readonly BoundIngress[], snapshot: ClusterSnapshot): Finding | undefined {
  const stopping = concat(members, ({ ingress }) => snapshot.faults(ingress)).filter(finding =>
    stopsBalancer(finding, snapshot.rule(finding)),
  )
  return stopping.find(({ severity }) => severity === 'deny') ?? stopping[0]
}

const refused: Check = (bound, snapshot) => {
  const { controller, ingress } = bound
  const members = controller.diagnostics?.failsAsWhole ? [bound, ...sharingBalancer(bound, snapshot)] : [bound]
  const events = members.flatMap(member => refusalEvents(member, snapshot)).slice(0, 3)
  const refusal = controller.diagnostics?.refusal?.(bound, snapshot.around(ingress))
  if (refusal) return found('refused', refusal, ...events)
  const fault = controller.diagnostics?.failsAsWhole && faultStoppingAll(members, snapshot)
  if (fault) {
    const where = fault.object === ingress ? '' : `Ingress ${fault.object.key} shares its load balancer: `
    const fix = where ? `On Ingress ${fault.object.key}: ${fault.fix}` : fault.fix
    return found('refused', { evidence: where + fault.message, fix }, ...events)
  }
  if (events.length === 0)
    return 'Neither an Event nor a rule shows a refusal, though Events expire after about an hour.'
  return { id: 'refused', evidence: events, fix: snapshot.faults(ingress)[0]?.fix ?? 'Mend what the Event names.' }
}

const unpublished: Check = (bound, snapshot) => {
  const cluster = snapshot.around(bound.ingress)
  const never = neverPublished(bound, cluster)
  if (never) return found(never.state === 'off' ? 'publishing-off' : 'published-service-unusable', never)
  const publications = serving(bound, snapshot).map(installation => publicationOf(bound, installation, cluster))
  const pending = publications.find(publication => publication.state === 'pending')
  if (pending && !publications.some(({ state }) => state === 'works')) {
    const { title, evidence, fix } = serviceCause(pending.service, snapshot)
    return found(
      'published-service-pending',
      { evidence: pending.evidence, fix },
      `Service ${pending.service.key}: ${title}.`,
      ...evidence,
    )
  }
  const peer = sharingBalancer(bound, snapshot).find(({ ingress }) => ingress.addresses.length > 0)
  const peers = peer
    ? `Ingress ${peer.ingress.key} on the same load balancer has an address.`
    : 'No other Ingress on this load balancer has an address.'
  return [...publications.map(({ evidence }) => evidence), peers].join(' ')
}

function outage(installation: Installation, snapshot: ClusterSnapshot): Found | undefined {
  const { workload } = installation
  const who = describeInstallation(installation)
  const { mayWriteStatus, staleLease } = snapshot.probes.get(identityOf(workload)) ?? {}
  if (workload.availablePods === 0) {
    return found('controller-down', {
      evidence: `${who} has no available pod.`,
      fix: 'Find out why its pods do not run, or scale it up.',
    })
  }
  if (mayWriteStatus === false) {
    const evidence = `ServiceAccount ${workload.namespace}/${workload.serviceAccount} of ${who} may neither update nor patch ingresses/status.`
    return found('controller-down', { evidence, fix: "Add that right to the controller's role." })
  }
  if (!staleLease) return undefined
  return found('controller-down', {
    evidence: `Lease ${staleLease} has run out, so ${who} has no leader to write addresses.`,
    fix: 'Restart its pods, and check that they may update Leases.',
  })
}

const down: Check = (bound, snapshot) => {
  const outages = serving(bound, snapshot).map(installation => outage(installation, snapshot))
  const [first] = outages
  if (first && !outages.includes(undefined)) return first
  return outages.length > 0
    ? 'Nothing shows that the controller is down or lacks rights.'
    : 'Whether the controller runs cannot be seen.'
}

const providerNotReady: Check = (bound, snapshot) => {
  const ofItsPods = snapshot.events.filter(
    ({ about }) =>
      about.kind === 'Pod' && serving(bound, snapshot).some(({ workload }) => about.key.startsWith(`${workload.key}-`)),
  )
  const events = [...snapshot.eventsOf(bound.ingress), ...ofItsPods].filter(({ reason }) =>
    bound.controller.diagnostics?.providerEvents?.includes(reason),
  )
  if (events.length === 0) return 'No Event says that its provider is not ready.'
  return {
    id: 'provider-not-ready',
    evidence: events.slice(0, 3).map(describeEvent),
    fix: 'Start the gateway, or mend the credentials or the domain that the Event names.',
  }
}

/** Why an Ingress has no address. The order is that in which a controller meets it. */
export function ingressCause(bound: BoundIngress, snapshot: ClusterSnapshot): Cause {
  const checks = [unserved, excluded, refused, unpublished, down, providerNotReady]
  return firstCause([() => beingDeleted(bound.ingress), ...checks.map(check => () => check(bound, snapshot))], {
    evidence: 'None of the known causes holds.',
    fix: "Most controllers write the address within a minute, and a cloud load balancer takes a few. After that, read the controller's logs.",
  })
}
