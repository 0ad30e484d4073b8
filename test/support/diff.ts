import { diffTraffic } from '../../src/explain/diff/index.js'
import { Tally } from '../../src/explain/diff/tally.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { ClusterStore } from '../../src/store/store.js'
import { policyOf } from './review.js'
import { kindOfManifest, storeFromState } from './store.js'

const catalogue = builtInCatalogue.withSettings()
const read = manifests =>
  manifests.map(one => catalogue.completed(kindOfManifest(one, catalogue).decode(one, 'default'), one))

function lineOf({ change }, { trial, values }) {
  const headers = Object.entries(trial.headers).map(([name, value]) => ` ${name}:${value}`)
  const method = trial.method && trial.method !== 'GET' ? `${trial.method} ` : ''
  return `${change.aspect} ${method}${trial.url}${headers.join('')} | ${values.before} → ${values.after}`
}

/** `changes` and `maybe` have a line for each request, and `unknown` one for each reason that differs. */
export function diffOf(before, after, { state = undefined, policy = undefined } = {}) {
  const store = state ? storeFromState(read(state), catalogue) : new ClusterStore(catalogue)
  if (policy) store.setPolicy(policyOf(policy))
  const tally = new Tally()
  diffTraffic(store, { before: read(before), after: read(after) }, tally)
  const report = tally.result()
  const linesOf = groups => groups.flatMap(group => group.examples.map(example => lineOf(group, example)))
  return {
    report,
    changes: linesOf(report.changes),
    lost: linesOf(report.changes.filter(({ change }) => change.effect === 'loses-protection')),
    maybe: linesOf(report.unknown.filter(({ change }) => change)),
    unknown: report.unknown.filter(({ differs }) => differs).map(({ reason }) => reason),
    unchanged: report.unknown.filter(({ differs }) => !differs).map(({ reason }) => reason),
  }
}
