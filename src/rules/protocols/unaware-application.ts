import type { Manifest } from '../../model/manifest.js'
import { defineRule } from '../../model/rule.js'
import { SHOP_TLS } from '../../toolkit/certificates/examples.js'
import { endsTlsEarlier } from '../../toolkit/certificates/offload.js'
import { deployment, service } from '../../toolkit/examples.js'
import { describeLeg, hopsOf, legsOf } from '../../toolkit/hops/request-path.js'
import { eitherOf } from '../../util/text.js'
import { reachesApplication } from '../triggers.js'
import { site } from './examples.js'

export const unawareApplication = defineRule({
  id: 'application-unaware-of-tls',
  severity: 'warn',
  harms: 'self',
  summary: 'TLS ends before a well-known application that is not set to believe X-Forwarded-Proto.',
  why: 'It writes http into its links and redirects. Browsers block them, or its login goes round in circles.',
  source: "each application's documentation, as named in src/addons/applications/table.ts",
  examples: () => {
    const keycloak = (...args: string[]): Manifest => deployment('shop/web', { image: 'keycloak/keycloak:26.0', args })
    const secure = site({}, { spec: { tls: [SHOP_TLS] } })
    return {
      given: [service('shop/web')],
      bad: [keycloak('start'), secure],
      good: [keycloak('start', '--proxy-headers=xforwarded'), secure],
    }
  },
  wakesOn: { routes: [reachesApplication] },
  *routes(set, cluster) {
    const hops = hopsOf(set, cluster)
    for (const leg of legsOf(set, cluster)) {
      const { application, upstream, routes, backend, service } = leg
      if (application?.forwarding?.mode !== 'ignored' || upstream?.tls !== false) continue
      const isSecure = routes.some(({ host }) => ['secret', 'elsewhere'].includes(hops.certificate(host)?.type ?? ''))
      if (!isSecure && !endsTlsEarlier(set, cluster)) continue
      yield {
        subject: service.key,
        field: backend.field,
        sharedCause: service.key,
        message: `TLS ends before ${describeLeg(leg)}, but ${application.title} there ignores X-Forwarded-Proto, as ${application.forwarding.because}. Its links and redirects say http, so pages stay blank or the login loops.`,
        fix: eitherOf(application.forwarding.howToChange, 'Send TLS to its HTTPS port'),
      }
    }
  },
})
