import fc from 'fast-check'
import t from 'tap'
import { gateway, gatewayClass, HTTP, onPath, route } from '../../src/addons/gateway-api/examples.js'
import { ClusterSnapshot } from '../../src/explain/snapshot.js'
import { explainUrl } from '../../src/explain/url.js'
import { routesTaking, urlOf } from '../../src/page/url-search.js'
import { base, nginx } from '../explain/support.js'
import { mapOf } from '../support/map.js'

function finderIn({ map }) {
  return url =>
    [...routesTaking(urlOf(url), map.routes)].map(([{ object }, fit]) => `${map.objects[object].name}: ${fit}`)
}

t.test('what counts as a URL', async t => {
  t.equal(urlOf(' HTTP://Shop.example.com:8080/a?b ').href, 'http://shop.example.com:8080/a?b')
  t.equal(urlOf('shop.example.com/cart').pathname, '/cart')
  for (const text of ['shop.example.com', 'team-a/shop', '/cart', 'https://', 'https://a b'])
    t.equal(urlOf(text), undefined, text)
})

t.test('a URL finds its routes as the controller reads their hosts and paths', async t => {
  const pattern = {
    pathType: 'ImplementationSpecific',
    host: 're.example.org',
    annotations: { 'nginx.ingress.kubernetes.io/use-regex': 'true' },
  }
  const drawn = await mapOf([
    ...base,
    nginx('a/root'),
    nginx('a/cart', { path: '/cart' }),
    nginx('a/exact', { path: '/cart', pathType: 'Exact' }),
    nginx('a/wild', { host: '*.example.net' }),
    nginx('a/regex', { ...pattern, path: '/v[0-9]+/' }),
    nginx('a/ahead', { ...pattern, path: '/(?!v)' }),
    gatewayClass(),
    gateway('infra/public', { listeners: [HTTP] }),
    route('a/deep', { hostnames: ['*.example.net'] }),
    route('a/post', {
      hostnames: ['*.example.net'],
      rules: [{ matches: [{ path: { value: '/form' }, method: 'POST' }] }],
    }),
  ])
  for (const [url, expected] of Object.entries({
    'https://shop.example.com/cart': ['exact: best match', 'cart: also matches', 'root: also matches'],
    'https://SHOP.example.com./cart/1?x': ['cart: best match', 'root: also matches'],
    'shop.example.com/carts': ['root: best match'],
    'https://a.example.net/': ['wild: best match', 'deep: best match'],
    'https://a.b.example.net/form': ['post: if its condition holds', 'deep: best match'],
    'https://example.net/': [],
    'https://re.example.org/V12/x': ['regex: best match', 'ahead: also matches'],
    'https://re.example.org/x': ['ahead: may match'],
  }))
    t.strictSame(finderIn(drawn)(url), expected, url)
})

t.test('on a Gateway, the best match is the winner of explain', async t => {
  const path = fc.array(fc.constantFrom('a', 'ab', 'b'), { maxLength: 3 }).map(steps => `/${steps.join('/')}`)
  const written = fc.tuple(
    fc.constantFrom('x.example.com', '*.example.com', '*.x.example.com'),
    path,
    fc.constantFrom('Exact', 'PathPrefix'),
  )
  const requests = fc.array(fc.tuple(fc.constantFrom('x.example.com', 'y.example.com', 'y.x.example.com'), path), {
    minLength: 5,
  })
  let winners = 0
  const agrees = fc.asyncProperty(
    fc.uniqueArray(written, { selector: String, minLength: 4 }),
    requests,
    async (routes, asked) => {
      const manifests = [
        ...base,
        gatewayClass(),
        gateway('infra/public', { listeners: [HTTP] }),
        ...routes.map(([host, value, type], at) =>
          route(`a/r${at}`, { hostnames: [host], rules: [onPath(value, type)] }),
        ),
      ]
      const drawn = await mapOf(manifests)
      const [find, snapshot] = [finderIn(drawn), new ClusterSnapshot(drawn.store)]
      return asked.every(([host, path]) => {
        const winner = explainUrl({ scheme: 'http', host, port: 80, path }, snapshot).balancers[0]?.winner?.route
        if (winner) winners++
        return find(`http://${host}${path}`)[0] === (winner && `${winner.split('/')[1]}: best match`)
      })
    },
  )
  await fc.assert(agrees, { seed: 21, numRuns: 40 })
  t.ok(winners > 50)
})
