import { defineRule } from '../../../../model/rule.js'
import { nginxIngress, source } from '../../examples.js'
import { guardState } from '../../installation/guards.js'
import { locationsByHostOf, withSameText } from '../../locations.js'
import { fieldOf, isCanary, isOn } from '../../settings.js'
import { opponentOn } from './imposed.js'
import { memberOf } from './names.js'

const NAME = 'ssl-passthrough'

export const passthroughUnused = defineRule({
  id: 'nginx-passthrough-unused',
  severity: 'warn',
  harms: 'self',
  summary: 'ssl-passthrough is set, but the controller does not enable it, or the host has no path "/".',
  why: 'Passthrough needs a flag, and sends a whole host to the backend of "/". Paths cannot be seen inside TLS.',
  source: source('controller/controller', 'controller/nginx'),
  examples: () => ({
    bad: [nginxIngress('shop/vault', { [NAME]: 'true' }, { path: '/vault' })],
    good: [nginxIngress('shop/vault', { [NAME]: 'true' })],
  }),
  wakesOn: { ingress: [/\/ssl-passthrough$/] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    if (!isOn(bound, NAME) || isCanary(bound)) return
    if (guardState('no-passthrough', bound, cluster) === 'on') {
      yield {
        subject: 'flag',
        field: fieldOf(bound, NAME),
        message: `${NAME} is ignored, because the controller runs without --enable-ssl-passthrough. nginx ends TLS itself.`,
        fix: 'Add --enable-ssl-passthrough (chart value controller.extraArgs.enable-ssl-passthrough), or remove the annotation.',
      }
      return
    }
    for (const host of ingress.spec.defaultBackend ? [] : locationsByHostOf(bound).keys()) {
      if (!host || withSameText({ bound, host, path: '/' }, cluster).length > 0) continue
      if (memberOf(host, bound, cluster, 'fallback') || opponentOn(NAME, host, bound, cluster)) continue
      yield {
        subject: host,
        field: fieldOf(bound, NAME),
        message: `${NAME} sends all TLS traffic of ${host} to the backend of "/", and the host has no such path.`,
        fix: `Use the path "/", or replace ${NAME} with backend-protocol: HTTPS.`,
      }
    }
  },
})
