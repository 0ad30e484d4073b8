import type { BoundIngress } from '../../../../model/controller.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { service } from '../../../../toolkit/examples.js'
import { installationsServing } from '../../../../toolkit/installation/installations.js'
import { underPrefix } from '../../../../toolkit/routing/requests.js'
import { quote } from '../../../../util/text.js'
import { nginxIngress, source } from '../../examples.js'
import { settingsOf } from '../../installation/workload.js'
import { fieldOf, setting } from '../../settings.js'
import { othersOnHost } from '../paths/overlaps.js'

const URL_PARTS = /^(?:(?:https?|\$scheme):\/\/([^/?]+))?(\/[\w.-]*)?([\w./-]*)/
const OWN_HOST = /^\$(http_|best_http_)?host$/

function mayBeExempt(bound: BoundIngress, cluster: ClusterView): boolean {
  const isSet = installationsServing(bound, cluster).some(found => settingsOf(found, cluster)?.has('no-auth-locations'))
  return isSet || ['server-snippet', 'configuration-snippet', 'satisfy'].some(name => setting(bound, name))
}

export const guardedSignIn = defineRule({
  id: 'nginx-sign-in-guarded',
  severity: 'warn',
  harms: 'self',
  summary: 'The page of auth-signin is served by the very Ingress that demands the sign-in.',
  why: 'A visitor who is sent there is turned away again, without end. The page needs an Ingress without auth-url.',
  source: `${source('annotations/authreq/main')}, rootfs/etc/nginx/template/nginx.tmpl`,
  examples: () => {
    const site = nginxIngress('shop/site', {
      'auth-url': 'https://$host/oauth2/auth',
      'auth-signin': 'https://$host/oauth2/start?rd=$escaped_request_uri',
    })
    return {
      given: [service('shop/web')],
      bad: [nginxIngress('shop/login', {}, { path: '/login' }), site],
      good: [nginxIngress('shop/login', {}, { path: '/oauth2' }), site],
    }
  },
  wakesOn: { ingress: [/\/auth-signin$/] },
  *ingress(bound, cluster) {
    const [, named, folder = '/', rest = ''] = URL_PARTS.exec(setting(bound, 'auth-signin') ?? '') ?? []
    // The front page of the host itself is a whole site, of which other objects may serve parts.
    const isNamed = named !== undefined && !named.includes('$')
    if ((folder === '/' && !isNamed) || !setting(bound, 'auth-url') || mayBeExempt(bound, cluster)) return
    const guarding = bound.ingress.paths.filter(
      ({ host, path, pathType }) =>
        (!named || OWN_HOST.test(named) || named === host) && pathType !== 'Exact' && underPrefix(folder + rest, path),
    )
    // Without a state, the Ingress for that page may be anywhere.
    const telling = guarding.find(({ path }) => path.startsWith(folder) || cluster.knows('Ingress'))
    if (!telling || othersOnHost(bound, telling.host, cluster).some(({ path }) => path.startsWith(folder))) return
    yield {
      subject: folder,
      field: fieldOf(bound, 'auth-signin'),
      message: `auth-signin sends visitors to ${quote(folder + rest)}, which this Ingress guards too, so they are redirected without end.`,
      fix: `Serve ${quote(folder)}${telling.host && ` on ${telling.host}`} from an Ingress of its own, without auth-url.`,
    }
  },
})
