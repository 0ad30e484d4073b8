import { deepStrictEqual } from 'node:assert'
import fc from 'fast-check'
import t from 'tap'
import { effectivePolicyOf } from '../../src/engine/effective-policy.js'
import { RuleRunner } from '../../src/engine/run-rules.js'
import { withEveryRuleAwake } from '../../src/engine/waking.js'
import { DecodeError } from '../../src/kinds/schema.js'
import { Catalogue } from '../../src/model/catalogue.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { StoreView } from '../../src/store/store-view.js'
import { ingress } from '../../src/toolkit/examples.js'
import { resetReviewMemo } from '../../src/util/memo.js'
import { readCases } from '../support/cases.js'
import { decode, decodeAll, policyOf } from '../support/review.js'
import { storeFromState } from '../support/store.js'

/** WAKING_RUNS and WAKING_SEED choose a longer run, or another. */
const RUNS = { numRuns: Number(process.env.WAKING_RUNS ?? 500), seed: Number(process.env.WAKING_SEED ?? 22) }

/** What each rule says of each object, before one finding can hide another. */
function faultsIn(store) {
  return [...store.resources()]
    .filter(resource => store.catalogue.isReviewed(resource))
    .flatMap(object => {
      resetReviewMemo()
      const runner = new RuleRunner(store, effectivePolicyOf(object, { now: 0 }, new StoreView(store)))
      const faults = runner.version(object, { requester: { now: 0 } })
      return [
        ...faults.map(({ rule, field, message }) => `${object.key} ${rule} ${field} ${message}`),
        ...runner.failures.keys(),
      ]
    })
}

// Between them, these make every rule speak.
const SCENES = [
  ...builtInCatalogue.rules.flatMap(rule => {
    const { policy, given = [], bad, good } = rule.examples()
    return [bad, good].map(own => ({ policy, manifests: [...given, ...own] }))
  }),
  ...readCases().map(({ state, object }) => ({ policy: undefined, manifests: [...state, object] })),
]

const withMetadata = (manifest, metadata) => ({ ...manifest, metadata: { ...manifest.metadata, ...metadata } })
const annotationsOf = ({ metadata }) => Object.entries(metadata.annotations ?? {})
const annotated = (manifest, entries) => withMetadata(manifest, { annotations: Object.fromEntries(entries) })
const others = (entries, pick) => entries.filter((_, at) => at !== pick % entries.length)

/** Each gives what takes the place of one manifest, with parts of another. */
const MUTATIONS = {
  'loses an annotation': (own, _, pick) => [annotated(own, others(annotationsOf(own), pick))],
  'loses all annotations': own => [annotated(own, [])],
  'gains annotations': (own, other) => [annotated(own, [...annotationsOf(own), ...annotationsOf(other)])],
  'loses a field': (own, _, pick) => [
    { ...own, spec: Object.fromEntries(others(Object.entries(own.spec ?? {}), pick)) },
  ],
  'gains fields': (own, other) => [own.kind === other.kind ? { ...own, spec: { ...other.spec, ...own.spec } } : own],
  'takes other fields': (own, other) => [
    own.kind === other.kind ? { ...own, spec: { ...own.spec, ...other.spec } } : own,
  ],
  'gets a plain twin': own => [own, withMetadata(annotated(own, []), { name: 'twin' })],
  'gets a twin elsewhere': own => [
    own,
    withMetadata(own, { name: 'twin', namespace: own.metadata.namespace && 'other' }),
  ],
  'hands its annotations to a neighbour': own => [annotated(own, []), withMetadata(own, { name: 'neighbour' })],
  'is gone': () => [],
}

function isReadable(manifest) {
  try {
    return decodeAll([manifest]).length > 0
  } catch (error) {
    if (error instanceof DecodeError) return false
    throw error
  }
}

t.test('the rules that an object wakes find all that every rule would', async t => {
  const mutation = fc.record({
    name: fc.constantFrom(...Object.keys(MUTATIONS)),
    at: fc.nat(),
    from: fc.nat(),
    pick: fc.nat(),
  })
  const scenes = fc.record({
    first: fc.nat(),
    // Rules of one plugin stand together, so a near scene is about the same controller.
    distance: fc.oneof(fc.nat(20), fc.nat()),
    isMerged: fc.boolean(),
    knowsAll: fc.boolean(),
    mutations: fc.array(mutation, { maxLength: 3 }),
  })
  const speaking = new Set()
  fc.assert(
    fc.property(fc.noBias(scenes), ({ first, distance, isMerged, knowsAll, mutations }) => {
      const [scene, donor] = [first, first + distance].map(at => SCENES[at % SCENES.length])
      let manifests = [...(isMerged ? donor.manifests : []), ...scene.manifests]
      for (const { name, at, from, pick } of mutations) {
        const other = donor.manifests.at(from % 2 === 0 ? -1 : from % donor.manifests.length)
        manifests = manifests.flatMap((own, index) =>
          index === at % manifests.length ? MUTATIONS[name](own, other, pick) : own,
        )
      }
      const records = manifests.filter(isReadable).map(decode)
      const store = storeFromState(records)
      if (scene.policy) store.setPolicy(policyOf(scene.policy))
      if (!knowsAll)
        for (const kind of store.catalogue.kinds)
          store.setKnown(
            kind.id,
            records.some(record => store.catalogue.kindOf(record) === kind),
          )
      const all = withEveryRuleAwake(() => faultsIn(store))
      deepStrictEqual(faultsIn(store), all)
      for (const fault of all) speaking.add(fault.split(' ')[1])
    }),
    { ...RUNS, endOnFailure: true },
  )
  t.comment(`${speaking.size} of ${builtInCatalogue.rules.length} rules found a fault`)
  t.ok(speaking.size > builtInCatalogue.rules.length / 3, 'many rules found a fault')
})

/** Which of some rules that always speak get to do so. */
function speakersWith(triggersById) {
  const rules = Object.entries(triggersById).map(([id, triggers]) => ({
    ...builtInCatalogue.ruleById.get('backend-service-missing'),
    ...{ id, wakesOn: { ingress: triggers }, routes: undefined, service: undefined, extensions: [], indexes: [] },
    ingress: () => [{ subject: '', field: 'spec', message: '', fix: '' }],
  }))
  const { plugins, kinds, fallback } = builtInCatalogue
  const catalogue = new Catalogue([...plugins, { id: 'test', title: 'Test', rules }], kinds, fallback)
  return options =>
    faultsIn(storeFromState([decode(ingress('shop/site', options))], catalogue)).flatMap(
      fault => /(?<= )test-\w+/.exec(fault)?.[0] ?? [],
    )
}

t.test('a trigger that throws wakes its rule', async t => {
  const broken = () => {
    throw new Error('a bug')
  }
  t.strictSame(speakersWith({ 'test-broken': [broken], 'test-asleep': [() => false] })({}), ['test-broken'])
})

t.test('a rule sleeps until one of its triggers holds, and a shared trigger is asked once', async t => {
  let asked = 0
  const hasTls = ({ ingress }) => (asked++, ingress.spec.tls.length > 0)
  const awake = speakersWith({ 'test-key': [/\/canary$/, hasTls], 'test-tls': [hasTls] })
  t.strictSame(awake({}), [])
  t.equal(asked, 1)
  t.strictSame(awake({ annotations: { 'example.com/canary': 'true' } }), ['test-key'])
  t.strictSame(awake({ spec: { tls: [{ secretName: 'tls' }] } }), ['test-key', 'test-tls'])
  t.strictSame(
    withEveryRuleAwake(() => awake({})),
    ['test-key', 'test-tls'],
  )
})
