import { INTERNAL_ENTRY_POINT } from '../../../toolkit/shared/traefik-entry-points.js'
import { listensOn, type Setup } from '../installation/setup.js'
import type { Listening } from './routers.js'

type Meeting = 'surely' | 'perhaps' | 'never'

function meetUnseen(a: Listening, b: Listening): Meeting {
  if (a.tls !== b.tls) return 'never'
  if (a.entryPoints.length > 0 && b.entryPoints.length > 0)
    return a.entryPoints.some(name => name && b.entryPoints.includes(name)) ? 'surely' : 'never'
  const listed = [...a.entryPoints, ...b.entryPoints]
  if (listed.length === 0) return 'surely'
  // With asDefault, a router that lists no entry point may be on none of the other's.
  return listed.every(name => name === INTERNAL_ENTRY_POINT) ? 'never' : 'perhaps'
}

/** Whether two routers compete for the same requests on one installation. */
export function meet(a: Listening, b: Listening, setup: Setup): Meeting {
  if (!setup.entryPoints) return meetUnseen(a, b)
  const shared = setup.entryPoints.filter(point => listensOn(a.entryPoints, point) && listensOn(b.entryPoints, point))
  if (a.tls === b.tls) return shared.length > 0 ? 'surely' : 'never'
  // They meet only where the entry point makes both TLS routers, and a pair for HTTP and HTTPS is often meant.
  return shared.some(({ tls }) => tls) ? 'perhaps' : 'never'
}
