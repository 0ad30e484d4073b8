import { gatewayKind } from '../addons/gateway-api/kinds.js'
import type { Gateway } from '../addons/gateway-api/records.js'
import { reviewStored } from '../engine/review-stored.js'
import { configMapKind } from '../kinds/config-map.js'
import { eventKind } from '../kinds/event.js'
import type { BoundIngress } from '../model/controller.js'
import type { Finding } from '../model/finding.js'
import { eachSubject, isKind } from '../model/kind.js'
import { isIngress, isService, type ConfigMap, type Event, type Service } from '../model/records.js'
import type { Reviewed } from '../model/resource.js'
import type { Rule } from '../model/rule.js'
import type { ClusterView } from '../model/view.js'
import type { ClusterStore } from '../store/store.js'
import { StoreView } from '../store/store-view.js'
import { compareText } from '../util/text.js'

/** What only a live cluster can tell about a controller's workload. */
export interface WorkloadProbe {
  /** Absent where we may not ask. */
  readonly mayWriteStatus?: boolean | undefined
  /** A leader Lease of its pods that has run out, as `namespace/name`. */
  readonly staleLease?: string | undefined
}

/** The whole cluster, for a command that looks at it once and may walk it. */
export class ClusterSnapshot {
  readonly ingresses: BoundIngress[] = []
  readonly services: Service[] = []
  readonly gateways: Gateway[] = []
  /** The reviewed objects of all other kinds. */
  readonly otherReviewed: Reviewed[] = []
  readonly events: Event[] = []
  readonly argoConfigMaps: ConfigMap[] = []

  constructor(
    readonly store: ClusterStore,
    /** By the identity of the workload. */
    readonly probes: ReadonlyMap<string, WorkloadProbe> = new Map(),
    /** For overrides that expire. */
    private readonly now = 0,
  ) {
    for (const resource of store.resources()) {
      if (isIngress(resource)) this.ingresses.push(...eachSubject(store.bind(resource)))
      else if (isService(resource)) this.services.push(resource)
      else if (isKind(resource, gatewayKind)) this.gateways.push(resource)
      else if (isKind(resource, eventKind)) this.events.push(resource)
      else if (isKind(resource, configMapKind) && resource.name === 'argocd-cm') this.argoConfigMaps.push(resource)
      else if (store.catalogue.isReviewed(resource)) this.otherReviewed.push(resource)
    }
    this.gateways.sort((a, b) => compareText(a.key, b.key))
    this.events.sort((a, b) => b.lastSeenAt - a.lastSeenAt)
  }

  around(object?: Reviewed): ClusterView {
    return new StoreView(this.store, object)
  }

  rule(finding: Finding): Rule | undefined {
    return this.store.catalogue.ruleById.get(finding.rule)
  }

  findings(object: Reviewed): readonly Finding[] {
    return reviewStored(object, this.store, this.now).findings
  }

  /** Waived ones too: a waiver does not change what the controller does. */
  faults(object: Reviewed): readonly Finding[] {
    const { findings, waived } = reviewStored(object, this.store, this.now)
    return [...findings, ...waived].filter(finding => !this.rule(finding)?.guardrail)
  }

  /** The newest first. Those of an earlier object of the same name are left out. */
  eventsOf({ kind, key, uid }: Reviewed): Event[] {
    return this.events.filter(
      ({ about }) => about.kind === kind && about.key === key && (!uid || !about.uid || about.uid === uid),
    )
  }
}
