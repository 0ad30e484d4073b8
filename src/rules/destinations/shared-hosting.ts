import { defineRule } from '../../model/rule.js'
import { ingress, service } from '../../toolkit/examples.js'
import { hopsOf, legsOf } from '../../toolkit/hops/request-path.js'
import { quote } from '../../util/text.js'
import { reachesExternalName } from '../triggers.js'

/** Many customers share these servers, which tell them apart by the Host header. */
const SHARED =
  /(^|\.)(s3[\w.-]*\.amazonaws\.com|execute-api\.[\w-]+\.amazonaws\.com|cloudfront\.net|azurewebsites\.net|core\.windows\.net|storage\.googleapis\.com|run\.app|appspot\.com|herokuapp\.com|github\.io|netlify\.app|vercel\.app|pages\.dev)\.?$/

export const sharedHosting = defineRule({
  id: 'external-name-wrong-host',
  severity: 'warn',
  harms: 'self',
  summary: "An ExternalName leads to shared hosting, which gets the client's Host header.",
  why: 'Such a provider finds a site by that header. Unless the host is registered there, it answers 403 or 404.',
  source: 'kubernetes/website content/en/docs/concepts/services-networking/service.md',
  examples: () => {
    const annotations = { 'nginx.ingress.kubernetes.io/upstream-vhost': 'shop.azurewebsites.net' }
    return {
      given: [
        service('shop/web', { type: 'ExternalName', spec: { externalName: 'shop.azurewebsites.net', selector: null } }),
      ],
      bad: [ingress('shop/site', { className: 'nginx' })],
      good: [ingress('shop/site', { className: 'nginx', annotations })],
    }
  },
  wakesOn: { routes: [reachesExternalName] },
  *routes(set, cluster) {
    for (const { service, upstream, routes, backend } of legsOf(set, cluster)) {
      const { externalName } = service.spec
      if (!externalName || !upstream?.howToSetHost || upstream.host !== undefined || !SHARED.test(externalName))
        continue
      // A bucket may be named after the host, and a snippet may set the header.
      const route = routes.find(
        found => !externalName.startsWith(`${found.host}.`) && hopsOf(set, cluster).rewrite(found),
      )
      if (!route) continue
      yield {
        subject: externalName,
        field: backend.field,
        message: `Service ${service.key} leads to ${quote(externalName)}, which gets the client's Host header. Unless ${route.host || 'that name'} is registered there, it answers 403 or 404.`,
        fix: `${upstream.howToSetHost(externalName)}.`,
      }
    }
  },
})
