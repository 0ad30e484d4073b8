import t from 'tap'
import { albIngress } from '../../../src/controllers/aws-alb/examples.js'
import { manifest } from '../../../src/toolkit/examples.js'
import { policyOf, reviewLast } from '../../support/review.js'
import { guardrail, nginx, tls, withNginx } from './support.js'

const namespace = (name, labels = {}) => manifest('v1', 'Namespace', name, { labels }, {})
const on = (host, key = 't/x') => nginx({ host }, key)

guardrail(
  'host-not-allowed',
  {
    hosts: [
      { match: '*.{namespace}.apps.example.com' },
      { match: '{namespace}-api.example.com' },
      { match: '*.example.com', namespaces: ['edge'] },
      { match: 'status.t.apps.example.com', namespaces: ['sre'] },
      { match: '*.lent.apps.example.com', namespaces: ['t'] },
      { match: '{namespace}.example.org', exceptNamespaces: ['t'] },
      { match: '{namespace}.example.net', namespaceLabels: { tenant: 'yes' } },
      { match: '{namespace}.example.io', namespaces: ['team-*'] },
      { match: '*.example.io', namespaces: ['edge'] },
    ],
  },
  {
    "another's subdomain": on('shop.u.apps.example.com'),
    'its own name in the wrong place': on('t.u.apps.example.com'),
    'a longer name': on('shop.t-2.apps.example.com'),
    "another's part of a label": on('u-api.example.com'),
    'the domain that the star leaves out': on('t.apps.example.com'),
    'a written entry inside its own': on('status.t.apps.example.com'),
    'a written entry in place of its own': on('a.lent.apps.example.com', 'lent/x'),
    'a wildcard over all of them': on('*.apps.example.com', 'edge/x'),
    'a glob in the place of the name': withNginx({ 'server-alias': 'a.t.apps.*' }, { host: 'a.t.apps.example.com' }),
    'a certificate': nginx({ host: 'a.t.apps.example.com', ...tls('a.u.apps.example.com') }),
    'a namespace that is left out': on('t.example.org'),
    'a namespace without the label': [namespace('t'), on('t.example.net')],
    'the wider owner, on a name in scope': on('team-a.example.io', 'edge/x'),
  },
  {
    'its own subdomain': on('shop.t.apps.example.com'),
    'a deeper name': on('a.b.t.apps.example.com'),
    'its own wildcard': on('*.t.apps.example.com'),
    'its own part of a label': on('t-api.example.com'),
    'a name with hyphens': on('t-api-api.example.com', 't-api/x'),
    'what a written entry lends it': on('a.lent.apps.example.com'),
    'a namespace with the label': [namespace('t', { tenant: 'yes' }), on('t.example.net')],
    'labels that cannot be seen': on('t.example.net'),
    'the wider owner, on a name out of scope': on('www.example.io', 'edge/x'),
    'a wildcard below a one-label pattern': on('*.u.example.org'),
    'a wildcard elsewhere': on('*.example.dev'),
  },
)

const member = (group, key = 't/x') => albIngress(key, { 'group.name': group })

guardrail(
  'alb-group-not-allowed',
  { albGroups: [{ match: '{namespace}-*' }, { match: 'shared-*', namespaces: ['t'] }] },
  {
    "another's group": member('u-public'),
    'the group of a namespace with a longer name': [namespace('t-a'), member('t-a-public')],
    'a written entry in place of its own': member('shared-1', 'shared/x'),
  },
  {
    'its own': member('t-public'),
    'its own, with more hyphens': member('t-a-public'),
    'the longer name': [namespace('t'), member('t-a-public', 't-a/x')],
    'what a written entry gives it': member('shared-1'),
  },
)

t.test('the finding names the owner', async t => {
  const said = host =>
    reviewLast([on(host)], { hosts: [{ match: '*.{namespace}.apps.example.com' }] }).find(
      ({ rule }) => rule === 'host-not-allowed',
    ).message
  t.equal(
    said('shop.u.apps.example.com'),
    'The policy gives *.u.apps.example.com to namespace u, not to t. "shop.u.apps.example.com" falls under that.',
  )
  t.match(said('*.apps.example.com'), 'gives *.{namespace}.apps.example.com to the namespace of that name, not to t.')
})

t.test('a bad entry is an error that names the cause', async t => {
  const host = { match: 'api.example.com', namespaces: ['t'] }
  for (const [policy, cause] of [
    [{ hosts: [{ match: '{namespace}.{namespace}.example.com' }] }, /may hold \{namespace\} once/],
    [{ hosts: [{ match: '{ns}.example.com', namespaces: [] }] }, /may hold \{namespace\} once/],
    [{ hosts: [{ match: 'api.example.com', paths: ['/pay'] }] }, /needs namespaces/],
    [{ hosts: [{ ...host, paths: [] }] }, /at least one path/],
    ...['pay', '/pay/*', '/a//b', '/a/../b', '/{namespace}', ''].map(path => [
      { hosts: [{ ...host, paths: [path] }] },
      /paths\[0\]: expected a plain path/,
    ]),
    [{ albGroups: [{ match: 'g', namespaces: [], paths: ['/a'] }] }, /unknown key "paths"/],
  ] as const) {
    let said = ''
    try {
      policyOf(policy)
    } catch (error) {
      said = (error.errors ?? [error]).map(({ message }) => message).join('\n')
    }
    t.match(said, cause)
  }
})
