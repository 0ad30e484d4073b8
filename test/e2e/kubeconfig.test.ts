import { X509Certificate } from 'node:crypto'
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import t from 'tap'
import { stringify } from 'yaml'
import { writeDevCertificate } from '../../src/cli/dev/certificate.js'
import { Api } from '../../src/kube/api.js'
import { connect } from '../../src/kube/kubeconfig/connection.js'
import { folderWith } from '../support/folder.js'
import { startHttpProxy, startMockCluster, startSocksProxy } from '../support/mock-cluster.js'
import { cli, run } from '../support/process.js'
import { findTool, needsOnly } from '../support/tools.js'

const V1 = 'client.authentication.k8s.io/v1'
// Logs each run, and prints $STATUS with the run's number in place of #.
const PLUGIN = `#!/bin/sh
printf '%s\\n' "$KUBERNETES_EXEC_INFO" >> "$RUNS"
echo "Log in, $1" >&2
printf '{"kind":"ExecCredential","apiVersion":"%s","status":%s}' "$VERSION" "$STATUS" | sed "s/#/$(grep -c . "$RUNS")/"
`

t.test('the cluster is reached as kubectl reaches it', needsOnly('kubectl'), async t => {
  const root = folderWith()
  const [tls, client] = await Promise.all(['tls', 'client'].map(name => writeDevCertificate(join(root, name))))
  const [ca, cert, key] = [tls.certFile, client.certFile, client.keyFile].map(file => readFileSync(file, 'utf8'))
  const certificate = new X509Certificate(cert).fingerprint
  const runs = join(root, 'runs')

  let seen = { calls: [], via: undefined, refuse: undefined }
  const note = server => caller => seen.refuse?.(caller) || void seen.calls.push({ server, ...caller })
  const [one, two, plain, httpProxy, socksProxy] = await Promise.all([
    startMockCluster(t, tls, note('one')),
    startMockCluster(t, tls, note('two')),
    startMockCluster(t, undefined, note('plain')),
    startHttpProxy(t, via => (seen.via = via)),
    startSocksProxy(t, via => (seen.via = via)),
  ])

  const at = (port, more = {}) => ({
    server: `https://127.0.0.1:${port}`,
    'certificate-authority-data': btoa(ca),
    ...more,
  })
  const config = (name, cluster = at(one), user = { token: name }) => ({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  })
  const [a, b] = [config('a'), config('b', at(two))]
  const asUser = user => ({ files: { a: config('a', at(one), user) } })
  const withCluster = more => ({ files: { a: config('a', at(one, more)) } })
  const hidden = { server: `https://api.cluster.test:${one}`, 'tls-server-name': 'localhost' }
  const exec = (status = { token: 'run-#' }, more = {}) => ({
    apiVersion: V1,
    command: './bin/login',
    args: ['alice'],
    interactiveMode: 'IfAvailable',
    env: Object.entries({ RUNS: runs, STATUS: JSON.stringify(status), VERSION: more.apiVersion ?? V1 }).map(
      ([name, value]) => ({ name, value }),
    ),
    ...more,
  })
  const withPlugin = (status?, more?, cluster = at(one)) => ({
    files: { 'dir/a': config('a', cluster, { exec: exec(status, more) }), 'dir/bin/login': PLUGIN },
    list: 'dir/a',
  })
  const failOnce = (...answer) => {
    let left = 1
    return () => left-- > 0 && answer
  }
  const bearer = (token, server = 'one') => ({ server, authorization: `Bearer ${token}` })

  let setUps = 0
  function write(files) {
    const folder = join(root, String(setUps++))
    for (const [name, content] of Object.entries(files)) {
      const file = join(folder, name)
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : stringify(content))
      chmodSync(file, 0o700)
    }
    return folder
  }

  /** What the servers, the proxies and the plugin saw of kubectl, and of us. */
  async function runBoth({ files, list = 'a', args = [], env = {}, refuse }) {
    const cwd = write(files)
    // Where kubectl finds no server it would try localhost:8080.
    const KUBERNETES_MASTER = `http://127.0.0.1:${plain}`
    const options = { cwd, env: { HOME: cwd, KUBECONFIG: list, KUBERNETES_MASTER, ...env } }
    const observe = async program => {
      rmSync(runs, { force: true })
      seen = { calls: [], via: undefined, refuse: refuse?.() }
      const result = await program()
      const callers = [...new Map(seen.calls.map(call => [JSON.stringify(call), call])).values()]
      const told = existsSync(runs) ? readFileSync(runs, 'utf8').trim().split(/\n+/).map(JSON.parse) : []
      return { ...result, callers, via: seen.via, told }
    }
    return [
      await observe(() => run(findTool('kubectl'), ['get', '--raw=/api/v1/services', ...args], options)),
      await observe(() => cli(['audit', ...args], options)),
    ]
  }

  const broken = {
    ...a,
    contexts: [{ name: 'x', context: {} }, { name: 'z', context: { cluster: 'gone' } }, ...a.contexts],
    clusters: [{ name: 'x', cluster: { 'certificate-authority': 'gone' } }, ...a.clusters],
    users: [{ name: 'x', user: { tokenFile: 'gone', exec: {} } }, { name: 'z' }, ...a.users],
  }
  const working = {
    'the first current-context': [{ files: { a, b }, list: 'a:b' }, bearer('a')],
    '--context from a later file': [{ files: { a, b }, list: 'a:b', args: ['--context=b'] }, bearer('b', 'two')],
    'the first of repeated names, whole': [
      { files: { a, b: config('a', at(two), { token: 'other', as: 'other' }) }, list: 'a:b:a' },
      bearer('a'),
    ],
    'missing and empty files': [
      {
        files: { empty: '', note: '# none\n', bare: 'current-context: ""\nusers: null', b },
        list: 'gone::empty:note:bare:b',
      },
      bearer('b', 'two'),
    ],
    'paths relative to their own file': [
      {
        files: {
          a: { ...a, clusters: [], users: [] },
          'c/config': { clusters: config('a', { server: at(one).server, 'certificate-authority': 'ca' }).clusters },
          'c/ca': ca,
          'u/config': {
            users: [{ name: 'a', user: { 'client-certificate': 'crt', 'client-key': 'key', tokenFile: 'token' } }],
          },
          'u/crt': cert,
          'u/key': key,
          'u/token': 'filed\r\n',
        },
        list: 'a:c/config:u/config',
      },
      { ...bearer('filed'), certificate },
    ],
    '--kubeconfig alone': [{ files: { a, b }, args: ['--kubeconfig=b'] }, bearer('b', 'two')],
    'the home file, also in a pod': [
      {
        files: { '.kube/config': a },
        list: '',
        env: { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: String(two) },
      },
      bearer('a'),
    ],
    'unrelated broken entries': [{ files: { a: broken } }, bearer('a')],
    'a byte order mark and CRLF': [{ files: { a: `\uFEFF${stringify(a).replaceAll('\n', '\r\n')}` } }, bearer('a')],
    'UTF-16': [{ files: { a: Buffer.from(`\uFEFF${stringify(a)}`, 'utf16le') } }, bearer('a')],
    'JSON with tabs': [{ files: { a: JSON.stringify(a, undefined, '\t') } }, bearer('a')],
    'a 429': [{ files: { a }, refuse: () => failOnce(429, { 'retry-after': '1' }) }, bearer('a')],
    'a 503': [{ files: { a }, refuse: () => failOnce(503, { 'retry-after': '1' }) }, bearer('a')],
    impersonation: [
      asUser({
        token: 'a',
        as: 'Łucja',
        'as-uid': '7',
        'as-groups': ['dev', 'ops, night'],
        'as-user-extra': { 'example.com/scope (1)': ['read', 'list'] },
      }),
      {
        ...bearer('a'),
        'impersonate-user': 'Łucja',
        'impersonate-uid': '7',
        'impersonate-group': 'dev|ops, night',
        'impersonate-extra-example.com/scope (1)': 'read|list',
      },
    ],
    'a password': [asUser({ username: 'u', password: 'p' }), { server: 'one', authorization: `Basic ${btoa('u:p')}` }],
    'tokenFile before token': [
      { files: { ...asUser({ token: 'a', tokenFile: 't' }).files, t: 'filed' } },
      bearer('filed'),
    ],
    'a token before a plugin': [asUser({ token: 'a', exec: exec() }), bearer('a')],
    'no token over plain HTTP': [{ files: { a: config('a', { server: `127.0.0.1:${plain}` }) } }, { server: 'plain' }],
    'no verification': [
      withCluster({
        'certificate-authority-data': '',
        'insecure-skip-tls-verify': true,
        'tls-server-name': 'other.test',
      }),
      bearer('a'),
    ],
    'HTTPS_PROXY, with a login and no scheme': [
      { ...withCluster(hidden), env: { HTTPS_PROXY: `me:p%40ss@127.0.0.1:${httpProxy}`, NO_PROXY: 'other.test' } },
      bearer('a'),
      { via: 'http me:p@ss@api.cluster.test' },
    ],
    'no HTTPS_PROXY for loopback': [
      { files: { a }, env: { HTTPS_PROXY: `http://127.0.0.1:${httpProxy}` } },
      bearer('a'),
    ],
    'proxy-url, despite NO_PROXY': [
      { ...withCluster({ 'proxy-url': `http://127.0.0.1:${httpProxy}` }), env: { NO_PROXY: '*' } },
      bearer('a'),
      { via: 'http 127.0.0.1' },
    ],
    'SOCKS, to a name': [
      withCluster({ ...hidden, 'proxy-url': `socks5://127.0.0.1:${socksProxy}` }),
      bearer('a'),
      { via: 'socks api.cluster.test' },
    ],
    'SOCKS, to an address': [
      withCluster({ 'proxy-url': `socks5://127.0.0.1:${socksProxy}` }),
      bearer('a'),
      { via: 'socks 127.0.0.1' },
    ],
    'a plugin beside the kubeconfig': [withPlugin(), bearer('run-1'), { runs: 1 }],
    'a plugin that is told the cluster': [
      withPlugin(
        { token: 'run-#', expirationTimestamp: '2999-01-01T00:00:00Z' },
        { apiVersion: `${V1}beta1`, provideClusterInfo: true, interactiveMode: undefined },
        at(one, {
          'tls-server-name': 'localhost',
          extensions: [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'x' } }],
        }),
      ),
      bearer('run-1'),
      { runs: 1 },
    ],
    "a plugin's certificate, through a proxy": [
      withPlugin(
        { clientCertificateData: cert, clientKeyData: key },
        { provideClusterInfo: true },
        at(one, { 'proxy-url': `http://127.0.0.1:${httpProxy}` }),
      ),
      { server: 'one', certificate },
      { runs: 1, via: 'http 127.0.0.1' },
    ],
  }
  for (const [name, [setUp, caller, { via, runs = 0 } = {}]] of Object.entries(working)) {
    await t.test(name, async t => {
      const [theirs, ours] = await runBoth(setUp)
      for (const [who, { code, stderr, callers, ...rest }] of Object.entries({ kubectl: theirs, ours }))
        t.strictSame([code, callers, rest.via, rest.told.length], [0, [caller], via, runs], `${who} ${stderr}`)
      t.strictSame(ours.told, theirs.told, 'KUBERNETES_EXEC_INFO')
      t.equal(ours.stderr, 'Log in, alice\n'.repeat(runs), "the plugin's prompt")
    })
  }

  const failing = {
    'a missing --kubeconfig': [{ files: { a }, args: ['--kubeconfig=gone'] }, /kubeconfig gone: ENOENT/],
    'bad YAML in the list': [
      { files: { a, b: 'users:\n- token: "secret\n' }, list: 'a:b' },
      /^error: b:\d: not valid YAML(?!.*secret)/s,
    ],
    'an unknown context': [
      { files: { a }, args: ['--context=c'] },
      /a: the kubeconfig has no context "c"; it has: "a"/,
    ],
    'a name twice in one file': [
      { files: { a: { ...a, users: [...a.users, ...a.users] } } },
      /a: user "a" is defined twice/,
    ],
    'a missing CA file': [
      withCluster({ 'certificate-authority-data': '', 'certificate-authority': 'gone' }),
      /a: cluster "a": certificate-authority: ENOENT/,
    ],
    "another certificate's key": [
      asUser({ 'client-certificate': client.certFile, 'client-key': tls.keyFile }),
      /a: user "a": client-certificate and client-key are no usable pair/,
    ],
    'a wrong tls-server-name': [withCluster({ 'tls-server-name': 'other.test' }), /other\.test.* is not in the cert/],
    'a wrong address as tls-server-name': [
      withCluster({ 'tls-server-name': '127.0.0.2' }),
      /127\.0\.0\.2 is not in the cert/,
    ],
    'groups without a user': [asUser({ token: 'a', 'as-groups': ['dev'] }), /a: user "a": .* need "as"/],
    'a missing plugin': [
      withPlugin(undefined, { command: 'no-such-login', installHint: 'Ask for it.' }),
      /dir\/a: user "a": the credential plugin "no-such-login" was not found on PATH\. Ask for it\./,
    ],
    'a failing plugin': [withPlugin(undefined, { command: 'false' }), /plugin "false" failed: exit status 1/],
    'a plugin without a credential': [withPlugin({}), /status: has neither a token nor a certificate/],
    'a plugin that needs a terminal': [withPlugin(undefined, { interactiveMode: 'Always' }), /is not a terminal/],
  }
  for (const [name, [setUp, stderr]] of Object.entries(failing)) {
    await t.test(name, async t => {
      const [theirs, ours] = await runBoth(setUp)
      t.strictSame([theirs.code, theirs.callers, ours.code, ours.callers], [1, [], 2, []])
      t.match(ours.stderr, stderr)
    })
  }

  await t.test('an unknown user is named, where kubectl goes on without credentials', async t => {
    const [theirs, ours] = await runBoth({ files: { a: { ...a, users: b.users } } })
    t.strictSame([theirs.callers, ours.code, ours.callers], [[{ server: 'one' }], 2, []])
    t.match(ours.stderr, /a: context "a": the kubeconfig has no user "a"/)
  })

  await t.test('a plugin runs again after a 401, once for all requests', async t => {
    const refuse = () => caller => caller.authorization === 'Bearer run-1' && [401]
    const [theirs, ours] = await runBoth({ ...withPlugin(), refuse })
    t.strictSame([ours.code, ours.callers, ours.told], [0, [bearer('run-2')], theirs.told])
    const [, refused] = await runBoth({ ...withPlugin(), refuse: () => () => [401] })
    t.strictSame([refused.code, refused.told.length], [2, 2], 'and no more if that does not help')
  })

  await t.test('a plugin runs again when its credential has expired', async t => {
    for (const [expirationTimestamp, token] of [
      ['2001-01-01T00:00:00Z', 'run-2'],
      [undefined, 'run-1'],
    ]) {
      rmSync(runs, { force: true })
      const { files } = withPlugin({ token: 'run-#', expirationTimestamp })
      const folder = write({ ...files, 'dir/bin/login': PLUGIN.replace(/^echo.*/m, '') })
      const connection = connect({ kubeconfig: join(folder, 'dir/a') })
      await connection.credentials()
      t.equal((await connection.credentials()).headers.Authorization, `Bearer ${token}`)
    }
  })

  await t.test('only a command waits for a busy server, and not for ever', async t => {
    const kubeconfig = join(write({ a }), 'a')
    for (const [waitsWhenBusy, answer, expected] of [
      [true, [503], 3],
      [true, [500], 1],
      [true, [429, { 'retry-after': '3600' }], 1],
      [false, [429, { 'retry-after': '1' }], 1],
    ]) {
      let requests = 0
      seen.refuse = () => (requests++, answer)
      const api = await Api.connect({ kubeconfig }, { waitsWhenBusy })
      await t.rejects(api.json({ path: '/api' }), { status: answer[0] })
      t.equal(requests, expected)
    }
  })
})
