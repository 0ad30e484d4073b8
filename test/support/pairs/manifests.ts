import { createHash } from 'node:crypto'
import { gateway, route } from '../../../src/addons/gateway-api/examples.js'
import { traefikIngress } from '../../../src/controllers/traefik/examples.js'
import { ingressRoute } from '../../../src/controllers/traefik/ingress-route/examples.js'
import { backend, manifest } from '../../../src/toolkit/examples.js'
import { backendRef, parentRef } from '../traefik.js'

/**
 * Writes a generated configuration as manifests. A `place` has the namespace, the ports of the backends, and the names
 * and ports of two entry points. Every pair gets entry points of its own, so that its hostless rules reach no other.
 */

export const BACKENDS = 6
export const SPLIT_BACKENDS = [4, 5]
export const ALLOW_LISTS = { trusted: '127.0.0.1/32', near: '127.0.0.0/24' }
export const CREDENTIALS = { user: 'ann', password: 'for-a-test' }

const base64 = text => Buffer.from(text).toString('base64')

export function usersSecret(namespace) {
  const users = `${CREDENTIALS.user}:{SHA}${createHash('sha1').update(CREDENTIALS.password).digest('base64')}`
  return manifest('v1', 'Secret', `${namespace}/users`, {}, { data: { users: base64(users) } })
}

export function tlsSecret({ id }, { cert, key }, namespace) {
  const data = { 'tls.crt': base64(cert), 'tls.key': base64(key) }
  return manifest('v1', 'Secret', `${namespace}/${id}`, {}, { type: 'kubernetes.io/tls', data })
}

const MIDDLEWARE_CHANGES = {
  'to https': { redirectScheme: { scheme: 'https', permanent: true } },
  'to another host': { redirectRegex: { regex: '^(https?)://[^/]+', replacement: '${1}://moved.test' } },
  strip: { stripPrefix: { prefixes: ['/api/v1/', '/docs'] } },
  replace: { replacePath: { path: '/replaced' } },
  add: { addPrefix: { prefix: '/added' } },
}

const redirect = requestRedirect => ({ type: 'RequestRedirect', requestRedirect })
const rewrite = path => ({ type: 'URLRewrite', urlRewrite: { path } })
const FILTER_CHANGES = {
  'to https': redirect({ scheme: 'https', statusCode: 301 }),
  'to another host': redirect({ hostname: 'moved.test', statusCode: 302 }),
  strip: rewrite({ type: 'ReplacePrefixMatch', replacePrefixMatch: '/' }),
  replace: rewrite({ type: 'ReplaceFullPath', replaceFullPath: '/replaced' }),
}

function filterOf({ kind, change, rules }) {
  const fits = change !== 'strip' || rules.every(({ path }) => path.type === 'prefix')
  return kind === 'HTTPRoute' && fits ? FILTER_CHANGES[change] : undefined
}

function middlewaresOf(site) {
  const { login, allowed, bodySize, change } = site
  return Object.entries({
    allow: allowed && { ipAllowList: { sourceRange: [ALLOW_LISTS[allowed]] } },
    login: login && { basicAuth: { secret: 'users' } },
    size: bodySize && { buffering: { maxRequestBodyBytes: bodySize } },
    change: !filterOf(site) && MIDDLEWARE_CHANGES[change],
  }).filter(([, spec]) => spec)
}

function targetsOf({ to }, { backendPorts }) {
  if (to === 'absent') return [{ name: 'absent', port: 80 }]
  if (!Array.isArray(to)) return [{ name: 'web', port: backendPorts[to] }]
  return to.map((weight, at) => ({ name: 'web', port: backendPorts[SPLIT_BACKENDS[at]], weight }))
}

function entryPointsOf({ listens }, { http, https }) {
  return { plain: [http.name], secure: [https.name] }[listens] ?? [http.name, https.name]
}

const wantsTls = ({ listens }) => listens === 'secure' || listens === 'tls on both'

/** It has no conditions and no weights, and one matcher for all its patterns. */
function asIngress(site, { key, host, secret, middlewares }, place) {
  const annotations = {
    'router.entrypoints': entryPointsOf(site, place).join(),
    'router.tls': wantsTls(site) && 'true',
    'router.priority': site.priority?.toString(),
    'router.pathmatcher': site.rules.some(({ path }) => path.type === 'regex') && 'PathRegexp',
    'router.middlewares': middlewares.map(name => `${place.namespace}-${name}@kubernetescrd`).join(),
  }
  const paths = site.rules.map(rule => {
    const [{ name, port }] = targetsOf(Array.isArray(rule.to) ? { to: 0 } : rule, place)
    const { type, value } = rule.path
    // The API server wants a slash first.
    const path = value.startsWith('/') ? value : `/{0}${value}`
    return {
      host,
      path,
      pathType: { prefix: 'Prefix', exact: 'Exact', regex: 'ImplementationSpecific' }[type],
      service: name,
      port,
    }
  })
  const spec = { tls: site.hasSecret ? [{ hosts: host ? [host] : undefined, secretName: secret }] : undefined }
  return traefikIngress(key, Object.fromEntries(Object.entries(annotations).filter(([, value]) => value)), {
    paths,
    spec,
  })
}

function asIngressRoute(site, { key, host, secret, middlewares }, place) {
  const named = (matcher, name, need) =>
    need && `${matcher}${need.isRegex ? 'Regexp' : ''}(\`${name}\`, \`${need.value}\`)`
  const entries = site.rules.map(rule => ({
    match: [
      host && `Host(\`${host}\`)`,
      `${{ prefix: 'PathPrefix', exact: 'Path', regex: 'PathRegexp' }[rule.path.type]}(\`${rule.path.value}\`)`,
      rule.method && `Method(\`${rule.method}\`)`,
      named('Header', 'X-Team', rule.header),
      named('Query', 'v', rule.query),
    ]
      .filter(Boolean)
      .join(' && '),
    priority: site.priority,
    middlewares: middlewares.map(name => ({ name })),
    services: targetsOf(rule, place),
  }))
  const tls = wantsTls(site) ? { secretName: site.hasSecret ? secret : undefined } : undefined
  return ingressRoute(key, entries, { spec: { entryPoints: entryPointsOf(site, place), tls } })
}

function asHttpRoute(site, { key, host, gatewayName, middlewares }, place) {
  const named = (name, need) =>
    need && [{ name, value: need.value, type: need.isRegex ? 'RegularExpression' : 'Exact' }]
  const own = filterOf(site)
  const extensions = middlewares.map(name => ({
    type: 'ExtensionRef',
    extensionRef: { group: 'traefik.io', kind: 'Middleware', name },
  }))
  const rules = site.rules.map(rule => ({
    matches: [
      {
        path: {
          type: { prefix: 'PathPrefix', exact: 'Exact', regex: 'RegularExpression' }[rule.path.type],
          value: rule.path.value,
        },
        method: rule.method,
        headers: named('X-Team', rule.header),
        queryParams: named('v', rule.query),
      },
    ],
    filters: [...extensions, ...(own ? [own] : [])],
    backendRefs: own?.requestRedirect ? undefined : targetsOf(rule, place).map(backendRef),
  }))
  const sectionName = site.listens === 'plain' ? 'http' : wantsTls(site) ? 'https' : undefined
  const parentRefs = [parentRef({ namespace: place.namespace, name: gatewayName, sectionName })]
  return route(key, { parentRefs, hostnames: host ? [host] : undefined, rules })
}

const WRITERS = { Ingress: asIngress, IngressRoute: asIngressRoute, HTTPRoute: asHttpRoute }

function gatewayOf(id, { namespace, http, https }) {
  const allowedRoutes = { namespaces: { from: 'Same' } }
  const tls = { mode: 'Terminate', certificateRefs: [{ group: '', kind: 'Secret', name: id }] }
  return gateway(`${namespace}/${id}`, {
    listeners: [
      { name: 'http', protocol: 'HTTP', port: http.port, allowedRoutes },
      { name: 'https', protocol: 'HTTPS', port: https.port, allowedRoutes, tls },
    ],
  })
}

export function manifestsOf({ id, domain }, { sites, middlewarePrefix, defaultBackend }, place) {
  const { namespace, backendPorts } = place
  const objects = sites.flatMap(site => {
    const specs = middlewaresOf(site).map(([job, spec]) => [`${id}-${middlewarePrefix}-${site.name}-${job}`, spec])
    const names = {
      key: `${namespace}/${id}-${site.name}`,
      host: site.host && `${site.host}.${domain}`,
      secret: id,
      gatewayName: id,
      middlewares: specs.map(([name]) => name),
    }
    return [
      ...specs.map(([name, spec]) =>
        manifest('traefik.io/v1alpha1', 'Middleware', `${namespace}/${name}`, {}, { spec }),
      ),
      WRITERS[site.kind](site, names, place),
    ]
  })
  if (sites.some(({ kind }) => kind === 'HTTPRoute')) objects.push(gatewayOf(id, place))
  if (defaultBackend !== undefined) {
    const annotations = { 'router.entrypoints': entryPointsOf({}, place).join() }
    const spec = { defaultBackend: backend('web', backendPorts[defaultBackend]) }
    objects.push(traefikIngress(`${namespace}/${id}-default`, annotations, { paths: [], spec }))
  }
  // Without the fields that are undefined.
  return JSON.parse(JSON.stringify(objects))
}
