import t from 'tap'
import { bundleOf } from '../../src/kube/certificates/bundle.js'
import { authorityIn } from '../../src/kube/certificates/ca-secret.js'
import { certificateOf, certificatesIn, toBase64 } from '../../src/kube/certificates/pem.js'
import { newAuthority, newLeaf, validFor } from '../../src/kube/certificates/signing.js'

const DAY = 86_400_000
const NOW = Date.parse('2030-01-01T00:00:00Z')
const secretOf = ({ cert, key }) => ({ data: { 'ca.crt': toBase64(cert), 'ca.key': toBase64(key) } })

t.test('the bundle', async t => {
  const madeDaysAgo = async days => certificateOf(await newAuthority(validFor(365, NOW - days * DAY)))
  const all = { current: await madeDaysAgo(0), old: await madeDaysAgo(250), expired: await madeDaysAgo(400) }
  const { current, old, expired } = all
  const namesIn = (parts, day) => {
    const bundle = bundleOf({ current, inUse: undefined, trusted: [], ...parts }, NOW + day * DAY)
    return Object.keys(all).filter(name => bundle.includes(String(all[name])))
  }
  t.strictSame(namesIn({ trusted: [old, expired] }, 1), ['current', 'old'], 'keeps an earlier CA during the overlap')
  t.strictSame(namesIn({ trusted: [old] }, 9), ['current'], 'drops it afterwards')
  t.strictSame(namesIn({ inUse: old }, 9), ['current', 'old'], 'unless this replica still serves under it')
  t.equal(
    bundleOf({ current, inUse: old, trusted: [] }, NOW),
    bundleOf({ current, inUse: current, trusted: [old, current] }, NOW),
    'replicas agree',
  )
  t.equal(certificatesIn(`junk\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n${current}`).length, 1)
})

t.test('the CA Secret', async t => {
  const [one, two] = [await newAuthority(validFor(1, NOW)), await newAuthority(validFor(1, NOW))]
  const leaf = await newLeaf(['a.b.svc'], validFor(1, NOW), one)
  t.ok(certificateOf(leaf).verify(authorityIn(secretOf(one)).certificate.publicKey), 'ca.crt and ca.key sign leaves')
  for (const secret of [
    undefined,
    {},
    secretOf({ cert: one.cert, key: two.key }),
    secretOf(leaf),
    secretOf({ cert: 'x', key: 'y' }),
  ]) {
    t.equal(authorityIn(secret), undefined)
  }
})
