import { isDeepStrictEqual } from 'node:util'
import { asObserved, changesBetween } from './observation.js'

/** Holds the report of `diff` on one pair against what Traefik shows, in both directions. */

const PATHS =
  `/ /zzz /zzz/ /9 /v1 /z/v1/z /b.png /api /api/ /apix /apix/ /apix/z /apiz /apiz/b.png /API /api/z /api/b.png /api/v1
  /api/v1/ /api/v1/z /api/v1/b.png /api/v12 /api/v2 /api/v7/z /docs /docs/ /docsz /Docs /docs/z /docs/v1 /docs/a.png /docs/a.png/ /docs/a.pngz`.split(
    /\s+/,
  )

const takesAllHosts = ({ before, after }) =>
  [before, after].some(({ sites, defaultBackend }) => defaultBackend >= 0 || sites.some(({ host }) => host === ''))

/** Each host of the grid, with the host under which `diff` must report its changes. */
function hostsOf({ domain, before, after }) {
  const named = new Set([...before.sites, ...after.sites].map(({ host }) => host))
  // The wildcard certificate makes a name of the domain worth trying, also where only routes for all hosts take it.
  const below = name => (named.has('*') || takesAllHosts({ before, after }) ? `${name}.${domain}` : 'any-other.invalid')
  return [
    ...['a', 'b'].filter(name => named.has(name)).map(name => [`${name}.${domain}`, `${name}.${domain}`]),
    [`c.${domain}`, below('any-other')],
    ...(named.has('*')
      ? [
          [`x.y.${domain}`, below('deeper.any-other')],
          ['elsewhere.test', 'any-other.invalid'],
        ]
      : []),
  ]
}

const product = axes =>
  Object.entries(axes).reduce(
    (rows, [axis, values]) => rows.flatMap(row => values.map(value => ({ ...row, [axis]: value }))),
    [{}],
  )

/** It knows the values that the generator can write, and nothing of the requests that `diff` derives. */
function gridOf(pair) {
  const sites = [...pair.before.sites, ...pair.after.sites]
  const uses = field => sites.some(({ kind, rules }) => kind !== 'Ingress' && rules.some(rule => rule[field]))
  const redirects = sites.some(({ change }) => change?.startsWith('to'))
  const [plain, ...variants] = product({
    method: uses('method') ? ['GET', 'POST', 'PUT'] : redirects ? ['GET', 'POST'] : ['GET'],
    headers: uses('header') ? [[], [['x-team', 'one']], [['x-team', 'two']]] : [[]],
    query: uses('query') ? ['', 'v=2', 'v=37'] : [''],
  })
  const takesAnyHost = takesAllHosts(pair) || sites.some(({ host }) => host === '*')
  const urls = product({ host: hostsOf(pair), scheme: ['http', 'https'], path: PATHS }).filter(
    ({ host: [, reportedAs], path }) => takesAnyHost || reportedAs !== 'any-other.invalid' || path === '/api',
  )
  // Each URL is asked plainly, and with one of the variants in turn.
  return urls.flatMap(({ host: [host, reportedAs], ...url }, at) =>
    [plain, variants[at % variants.length]].filter(Boolean).map(variant => ({ ...url, ...variant, host, reportedAs })),
  )
}

function requestOf({ url, method, headers }) {
  const { protocol, host, pathname, search } = new URL(url)
  return {
    scheme: protocol.slice(0, -1),
    host,
    path: pathname,
    query: search.slice(1),
    method,
    headers: Object.entries(headers),
  }
}

/** Paths and locations differ from request to request, so they are compared by what was done to the request's own. */
function inGeneral({ aspect, before, after }, { host, path, query }) {
  const pathWords = own => (own === path ? 'kept' : (/^\/(added|replaced)/.exec(own)?.[1] ?? 'stripped'))
  if (aspect === 'path') return [before, after].map(pathWords)
  // Traefik answers 307 and 308 in place of 302 and 301 to all methods but GET.
  const statuses = { 307: '302', 308: '301' }
  const rest = path + (query && `?${query}`)
  const placed = [before, after].map(words =>
    (words.endsWith(rest) ? `${words.slice(0, -rest.length)}/PATH` : words).replace(`//${host}`, '//HOST'),
  )
  const plain = placed.map(words => words.replace(/^30[78]/, status => statuses[status]))
  return plain[0] === plain[1] ? placed : plain
}

const keyOf = (host, change, request) => [host, change.aspect, ...inGeneral(change, request)].join(' | ')

/** `observers` tell the fate of a request before and after. `isTied` tells where chance decides it. */
export async function judge(pair, { changes, unknown }, observers, isTied) {
  let requests = 0
  async function shownBy(request) {
    requests++
    return changesBetween(...(await Promise.all([observers.before(request), observers.after(request)])))
  }

  const invented = []
  const reported = new Set()
  for (const entry of changes) {
    const request = requestOf(entry)
    const claimed = { aspect: entry.aspect, before: asObserved(entry.before), after: asObserved(entry.after) }
    const shown = await shownBy(request)
    if (shown.some(change => isDeepStrictEqual(change, claimed))) reported.add(keyOf(request.host, claimed, request))
    else invented.push({ url: entry.url, method: entry.method, headers: entry.headers, claimed, shown })
  }

  const seen = new Map()
  const grid = gridOf(pair)
  const untied = grid.filter(request => !isTied(request))
  for (const request of untied) {
    for (const change of await shownBy(request)) {
      const key = keyOf(request.reportedAs, change, request)
      if (!seen.has(key)) seen.set(key, { key, aspect: change.aspect, request })
    }
  }
  const isOn = (host, { url }) => url && new URL(url).host === host
  const verdictOf = ({ key, aspect, request: { reportedAs } }) => {
    if (reported.has(key)) return 'reported'
    return unknown.some(entry => entry.differs && isOn(reportedAs, entry) && (entry.aspect ?? aspect) === aspect)
      ? 'unknown'
      : 'missed'
  }
  const isUnchanged = seen.size + reported.size === 0 && untied.length === grid.length
  return {
    requests,
    tied: grid.length - untied.length,
    replayed: changes.length,
    invented,
    seen: [...seen.values()].map(change => ({ ...change, verdict: verdictOf(change) })),
    isUnchanged,
    // Each of these makes the exit status 1.
    alarms: isUnchanged ? unknown.filter(({ differs }) => differs) : [],
  }
}
