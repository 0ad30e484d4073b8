import { basename, resolve } from 'node:path'
import { routeMapOf } from '../../explain/map/index.js'
import type { MapDocument } from '../../explain/map/model.js'
import { textFilterFor } from '../../explain/map/withheld.js'
import { ClusterSnapshot } from '../../explain/snapshot.js'
import { pluralNameOf } from '../../model/kind.js'
import type { ClusterStore } from '../../store/store.js'
import { counted, listOf } from '../../util/text.js'
import { reviewCluster, type Audited } from '../audit/review-cluster.js'
import type { Source, SourceOptions } from '../cluster-source.js'
import { caveatsOf, IMPACT_WORDS } from '../formats/audit-report.js'
import { version } from '../version.js'
import { htmlOf } from './html.js'

export interface MapChoice extends SourceOptions {
  readonly namespace?: readonly string[]
}

function fileName(path: string): string {
  return path === '-' ? 'standard input' : basename(resolve(path))
}

/** Files that were rendered from a repository often lack these, and routes then look broken that are not. */
function stateNote(store: ClusterStore): string {
  const kinds = new Set([...store.resources()].map(({ kind }) => kind))
  const lacking = [
    kinds.has('Ingress') && !kinds.has('IngressClass') ? 'no IngressClass' : '',
    kinds.has('Service') ? '' : 'no Service',
    ['Deployment', 'StatefulSet', 'DaemonSet'].some(kind => kinds.has(kind)) ? '' : 'no workload',
  ].filter(Boolean)
  const rest =
    lacking.length > 0 ? ` They hold ${listOf(lacking)}; a further --state can add what the cluster has.` : ''
  return `Drawn from files that stand for the whole cluster: what they leave out counts as missing.${rest}`
}

function notesOn({ store, api }: Source, { namespace }: MapChoice, { waived, failures }: Audited): string[] {
  const unseen = store.catalogue.kinds.filter(({ id, watch }) => watch && watch.need !== 'optional' && !store.knows(id))
  return [
    api ? unseen.length > 0 && `${listOf(unseen.map(pluralNameOf))} could not be read.` : stateNote(store),
    namespace && `Only the objects of the namespaces ${listOf(namespace)} are shown. Others may use the same hosts.`,
    waived.length > 0 && `Not shown: ${counted(waived.length, 'waived finding')}.`,
    failures.length > 0 && `${counted(failures.length, 'check')} failed to run, so findings may be missing.`,
  ].filter(note => typeof note === 'string')
}

export interface Drawn extends Pick<Audited, 'failures'> {
  readonly map: MapDocument
  readonly html: string
  readonly caveats: readonly string[]
}

export async function draw(source: Source, choice: MapChoice, now: number): Promise<Drawn> {
  const { store, api, policyOrigin } = source
  const audited = reviewCluster(store, { namespace: choice.namespace }, now)
  const caveats = caveatsOf({ ...audited, policy: { inUse: policyOrigin, otherInstalled: undefined } })
  const files = listOf(choice.state?.map(fileName) ?? [], 'and', 4)
  const origin = api ? `the cluster ${choice.context ?? `at ${new URL(api.server).host}`}` : files
  const policy = policyOrigin && (choice.policy ? fileName(policyOrigin) : policyOrigin)
  const map: MapDocument = {
    source: `${origin}${policy ? `, under the policy ${policy}` : ''}`,
    madeAt: `${new Date(now).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    version: version(),
    notes: [...notesOn(source, choice, audited), ...caveats],
    ...routeMapOf(new ClusterSnapshot(store, undefined, now), audited, impact => IMPACT_WORDS[impact].tag),
  }
  return { map, html: await htmlOf(map, textFilterFor(store)), caveats, failures: audited.failures }
}
