import { inflateRawSync } from 'node:zlib'
import t from 'tap'
import { newLocks } from '../../src/engine/locks.js'
import { pack, prefixesReadOf, unpack } from '../../src/kube/reservations/manifest.js'
import { reservationShape } from '../../src/kube/reservations/reservation.js'
import { Wants } from '../../src/kube/reservations/wants.js'
import { DEFAULT_TIMING } from '../../src/kube/timing.js'
import { kindIdOf } from '../../src/model/resource.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { budgetMs } from '../../src/server/deadline.js'
import { ingress } from '../../src/toolkit/examples.js'
import { readCases } from '../support/cases.js'
import { check, decode, decodeAll } from '../support/review.js'
import { createStore, storeFromState } from '../support/store.js'

const nginx = (options = {}) => ingress('a/x', { className: 'nginx', ...options })
const annotated = (name, value) => nginx({ annotations: { [`nginx.ingress.kubernetes.io/${name}`]: value } })

t.test('what an update newly wants', async t => {
  const rows = [
    ['nothing', nginx(), nginx({ labels: { tier: 'web' } }), 0],
    ['another backend', nginx(), nginx({ service: 'next' }), 0],
    ['a path less', nginx({ paths: [{}, { path: '/a' }] }), nginx(), 0],
    ['another spelling', nginx({ path: '/a' }), nginx({ path: '/a/' }), 1],
    ['to stop being a canary', annotated('canary', 'true'), annotated('canary', 'false'), 1],
    ['another class', nginx(), nginx({ className: 'traefik' }), 1],
    ['two more hosts', nginx(), nginx({ paths: [{}, { host: 'a.example.com' }, { host: 'b.example.com' }] }), 2],
  ]
  for (const [name, stored, object, locks] of rows)
    t.equal(newLocks(decode(object), decode(stored), storeFromState([])).length, locks, name)
})

t.test('a reservation keeps what rules read, and no secret', async t => {
  const annotations = {
    'nginx.ingress.kubernetes.io/canary': 'true',
    'nginx.ingress.kubernetes.io/server-snippet': 'hunter2',
    'example.com/token': 'hunter2',
  }
  const raw = nginx({ annotations })
  const manifest = pack(decode(raw), raw, prefixesReadOf(decode(raw), createStore()))
  t.notMatch(inflateRawSync(Buffer.from(manifest, 'base64')).toString(), 'hunter2')
  const object = unpack({ kind: 'Ingress', manifest }, builtInCatalogue)
  t.strictSame([object.spec, object.annotations.get('nginx.ingress.kubernetes.io/canary')], [decode(raw).spec, 'true'])
  t.equal(unpack({ kind: 'Ingress', manifest: 'junk' }, builtInCatalogue), undefined)
})

// Two releases run side by side in an upgrade, so these values never change.
t.test('version 1 of the stored format', async t => {
  const [{ shard, spelled }] = Wants.byShard('Ingress', newLocks(decode(nginx()), undefined, storeFromState([])))
  t.strictSame([shard, spelled], [8, ['U3bCbFDd', 'wants:teO84fp']])
  const stored = {
    kind: 'Ingress',
    key: 'a/x',
    uid: 'u',
    locks: [],
    at: 1,
    until: 2,
    manifest:
      'PU+7bsMwEPsXzoorT021di86eErR4axcY6F6Qac0KQz9eyEFKMCBRxxJcEfgSmeqBLMjUmAY3KEGlUy23wQFW5iqS3FxgaVSyDCYX571Qc8HPS9am4FJa32CgqeVvcDsTYFiTHWYh9AUJLPtfS5eCou8ehJ5e3THi4u9v1w9C8zHji1JhYFsKU98p5A9TzYFKGy15h6TqW6P385g8AQ16PKbe+Z74S/XQ1ey3xzP3SNcflxf97/6xmu3pVKHeA0rF5ijbq21z4E/',
  }
  t.match(unpack(reservationShape.parse(stored), builtInCatalogue), {
    key: 'a/x',
    paths: [{ host: 'shop.example.com', path: '/' }],
  })
})

t.test('the budget keeps within the timeout', async t => {
  t.strictSame(
    ['1s', '3s', '5s', '30s', 'soon', undefined].map(timeout => budgetMs({ timeout }, DEFAULT_TIMING)),
    [250, 1500, 3500, 3500, 3500, 3500],
  )
})

t.test('the shipped waits fit together', async t => {
  const { rivalWaitMs, longestBudgetMs, reservationMs } = DEFAULT_TIMING
  t.ok(rivalWaitMs >= 3000 && rivalWaitMs < longestBudgetMs, 'a watch may lag by 2 s, as docs/guarantees.md says')
  t.ok(reservationMs > 30_000 && reservationMs < 60_000, 'a reservation outlasts any other webhook, but not a minute')
})

t.test('the parties of a denied conflict contest a key, so no bulk hides it', async t => {
  const ofRules = builtInCatalogue.rules
    .filter(({ isConflict, severity }) => isConflict && severity === 'deny')
    .map(rule => {
      const { given = [], bad } = rule.examples()
      return { name: rule.id, state: [...given, ...bad.slice(0, -1)], object: bad.at(-1) }
    })
  const uncovered = new Set()
  for (const { state, object } of [...ofRules, ...readCases()]) {
    const store = storeFromState(decodeAll(state))
    const wantsOf = party => Wants.byShard(kindIdOf(party), newLocks(party, undefined, store))
    for (const { rule, severity, other, object: own } of check([object], state)) {
      if (severity !== 'deny' || !other || !builtInCatalogue.ruleById.get(rule).isConflict) continue
      // An Ingress locks against a custom kind only where its CRD exists, which a state without such an object hides.
      store.setKnown(kindIdOf(own), true)
      const theirs = wantsOf(other).map(({ spelled }) => ({ locks: spelled }))
      if (!wantsOf(own).some(mine => theirs.some(held => mine.contestedBy(held).length > 0))) uncovered.add(rule)
    }
  }
  // docs/guarantees.md names these.
  t.strictSame([...uncovered].sort(), ['nginx-shadowed-path', 'traefik-backend-name-collision'])
})
