import { defineRule } from '../../../../model/rule.js'
import { integer } from '../../../../toolkit/annotations/values.js'
import { respeltWord } from '../../../../toolkit/patches.js'
import { nearest, quote } from '../../../../util/text.js'
import { controllerSource, nlb } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import { at, setting, shown } from '../../settings.js'

const NAME = 'healthcheck-port'

export const healthCheckPortName = defineRule({
  id: 'aws-lb-health-check-port-name',
  severity: 'deny',
  harms: 'self',
  summary: 'The health check port is a name that the controller cannot turn into a number.',
  why: "It looks the name up among the Service's ports only, never in the pods, and builds nothing if that fails.",
  source: controllerSource('model_build_target_group'),
  examples: () => ({ bad: [nlb({ [NAME]: 'metrics' })], good: [nlb({ [NAME]: '9090' })] }),
  service: underEachOwner(function* ({ service, modern, targets }) {
    const name = setting(service, NAME)
    if (!modern || name === undefined || name === 'traffic-port' || integer().parse(name).ok) return
    const port = service.spec.ports.find(entry => (entry.name ?? '') === name)
    if (port && (targets === 'instance' || typeof port.targetPort === 'number')) return
    const choices = ['traffic-port', ...service.spec.ports.flatMap(entry => entry.name ?? [])]
    const meant = port ? undefined : nearest(name, choices)
    const problem = port
      ? `leads to the named targetPort ${quote(port.targetPort)}, which ip targets cannot use`
      : 'names no port of this Service'
    yield {
      ...at(service, NAME),
      message: `${shown(service, NAME)} ${problem}. The load balancer cannot be built or updated.`,
      fix: `${meant ? `Did you mean ${quote(meant)}? ` : ''}Use the port's number, or traffic-port.`,
      patch: respeltWord(at(service, NAME).field, name, meant, choices),
    }
  }),
})
