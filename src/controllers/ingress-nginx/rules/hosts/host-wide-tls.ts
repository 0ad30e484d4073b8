import { defineRule } from '../../../../model/rule.js'
import { nginxIngress, source } from '../../examples.js'
import { guardState } from '../../installation/guards.js'
import { locationsByHostOf } from '../../locations.js'
import { nameOf } from '../../peers.js'
import { fieldOf } from '../../settings.js'
import { sharesHost } from '../triggers.js'
import { IMPOSED, opponentOn, stanceOn } from './imposed.js'

const EFFECTS = {
  'ssl-passthrough': 'All TLS traffic goes to the backend of "/", past the paths and annotations of',
  'auth-tls-secret': 'Client certificates are also demanded on the paths of',
}

export const hostWideTls = defineRule({
  id: 'nginx-host-wide-tls',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'ssl-passthrough or auth-tls-secret is set on a host that is shared with an Ingress that lacks it.',
  why: 'Both act on the TLS connection, before any path is known, so they hold for every Ingress of the host.',
  source: source('controller/controller'),
  examples: () => ({
    given: [nginxIngress('team-a/docs', {}, { path: '/docs' })],
    bad: [nginxIngress('team-b/vault', { 'ssl-passthrough': 'true' })],
    good: [nginxIngress('team-b/vault', { 'ssl-passthrough': 'true' }, { host: 'vault.example.com' })],
  }),
  wakesOn: { ingress: [sharesHost] },
  *ingress(bound, cluster) {
    for (const [host, [first]] of locationsByHostOf(bound)) {
      for (const name of IMPOSED) {
        const other = opponentOn(name, host, bound, cluster)
        if (!other || (name === 'ssl-passthrough' && guardState('no-passthrough', bound, cluster) === 'on')) continue
        const [cause, victim] = stanceOn(name, bound) === 'with' ? [bound, other] : [other, bound]
        yield {
          subject: `${host} ${name}`,
          field: cause === bound ? fieldOf(bound, name) : (first?.field ?? 'spec.rules'),
          other: other.ingress,
          message: `${name} of ${nameOf(cause, bound)} holds for all of ${host}. ${EFFECTS[name]} ${nameOf(victim, bound)}.`,
          fix: `Give the Ingress with ${name} a host of its own.`,
        }
      }
    }
  },
})
