import t from 'tap'
import { reviewLast } from '../../support/review.js'
import { nginx } from './support.js'

const HOST = 'shop.a.example.com'
const CONSENT = { annotations: { 'ingress-guard/hand-over-to': 'b' } }

for (const [name, before, path] of [
  ['a host', { match: HOST, namespaces: ['a'] }, undefined],
  ['a host under a wildcard', { match: '*.example.com', namespaces: ['a'] }, undefined],
  ['a host under {namespace}', { match: '*.{namespace}.example.com' }, undefined],
  ['a reserved path', { match: HOST, paths: ['/pay'], namespaces: ['a'] }, '/pay'],
] as const) {
  t.test(`handing over ${name}`, async t => {
    const site = (key, options = {}) => nginx({ host: HOST, path, ...options }, key)
    const policyFor = (...namespaces) => ({
      hosts: [...(before.match === HOST ? [] : [before]), { match: HOST, paths: path && [path], namespaces }],
    })
    const denials = (manifests, policy) => reviewLast(manifests, policy).filter(({ severity }) => severity === 'deny')
    const [holder, consenting, heir] = [site('a/x'), site('a/x', CONSENT), site('b/x')]
    const emptied = nginx({ host: 'other.example.org' }, 'a/x')

    t.match(
      denials([consenting, heir], { hosts: [before] }),
      [{ rule: 'host-not-allowed', fix: `gives ${HOST}${path ?? ''} to b as well. A hand-over needs that first.` }],
      'the annotation alone is not enough, and the fix says what is',
    )
    const shared = policyFor('a', 'b')
    t.match(denials([holder, heir], shared), [{ rule: 'duplicate-route', fix: /hand-over-to: b/ }], 'nor is the entry')
    t.strictSame(reviewLast([holder, consenting], shared), [], 'the holder consents')
    t.strictSame(denials([consenting, heir], shared), [], 'the heir applies')
    t.strictSame(reviewLast([heir, consenting, emptied], shared), [], 'the holder leaves')
    t.strictSame(reviewLast([emptied, heir, heir], policyFor('b')), [], 'the heir is the owner')
    t.match(denials([emptied, holder], policyFor('b')), [{ rule: 'host-not-allowed' }], 'the former owner is not')
  })
}
