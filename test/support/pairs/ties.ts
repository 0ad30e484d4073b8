import { runInNewContext } from 'node:vm'
import { re2Pattern } from '../../../src/toolkit/regex/re2.js'

/** Finds the ties that Traefik breaks at random, from the routers that its API lists. */

const finds = (pattern, text) => typeof text === 'string' && re2Pattern(pattern).finds(text)

function matchersFor({ host, path, method, headers, query }) {
  const header = name => new Map(headers).get(name.toLowerCase())
  const parameter = name => new URLSearchParams(query).get(name)
  return {
    Host: name => name === host || name === host.replace(/^[^.]+/, '*'),
    HostRegexp: pattern => finds(pattern, host),
    Path: value => path === value,
    PathPrefix: value => path.startsWith(value),
    PathRegexp: pattern => finds(pattern, path),
    Method: value => method === value,
    Header: (name, value) => header(name) === value,
    HeaderRegexp: (name, pattern) => finds(pattern, header(name)),
    Query: (name, value) => parameter(name) === value,
    QueryRegexp: (name, pattern) => finds(pattern, parameter(name)),
  }
}

/** But for its raw strings, a rule is an expression of JavaScript. */
function compile(rule) {
  const names = Object.keys(matchersFor({})).join()
  return runInNewContext(`({${names}}) => ${rule.replace(/`([^`]*)`/g, (_, raw) => JSON.stringify(raw))}`)
}

export function tiesAt(place, routers) {
  const own = routers
    .filter(
      ({ status, entryPoints }) =>
        status !== 'disabled' && [place.http, place.https].some(({ name }) => entryPoints.includes(name)),
    )
    .map(router => ({ ...router, takes: compile(router.rule) }))
    .sort((a, b) => b.priority - a.priority)
  return request => {
    const [matchers, { name }] = [matchersFor(request), place[request.scheme]]
    const [first, ...rest] = own.filter(
      ({ entryPoints, tls, takes }) =>
        entryPoints.includes(name) && Boolean(tls) === (request.scheme === 'https') && takes(matchers),
    )
    return rest.some(({ priority }) => priority === first.priority)
  }
}
