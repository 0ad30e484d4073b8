import { Index } from '../../../../model/indexes.js'
import { defineRule } from '../../../../model/rule.js'
import { respeltName } from '../../../../toolkit/patches.js'
import { listOf, nearest, quote } from '../../../../util/text.js'
import { gateway, gatewayClass, SPECIFICATION } from '../../examples.js'
import { lacksClass } from '../../implementations.js'

const classNames = new Index<string>('names of GatewayClasses', { gatewayClass: ({ name }) => [['', name]] })

export const classMissing = defineRule({
  id: 'gateway-class-missing',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  indexes: [classNames],
  summary: 'The GatewayClass of a Gateway does not exist.',
  why: 'No controller takes the Gateway. It stays Pending, and its routes get no status. A state that holds no GatewayClass says nothing.',
  source: SPECIFICATION,
  examples: () => ({
    given: [gatewayClass()],
    bad: [gateway('infra/public', { gatewayClassName: 'mian' })],
    good: [gateway()],
  }),
  *gateway(object, cluster) {
    if (!lacksClass(object, cluster)) return
    const { className } = object.spec
    const names = cluster.lookup(classNames, '').sort()
    const meant = nearest(className, names)
    const choices = listOf((meant ? [meant] : names).map(quote), 'or', 4)
    const note = cluster.ingressClass(className) ? 'The IngressClass of that name does not count. ' : ''
    yield {
      subject: className,
      field: 'spec.gatewayClassName',
      message: `GatewayClass ${quote(className)} does not exist, so no controller takes this Gateway or its routes.`,
      fix: `${note}Create the class${choices && `, or name ${choices}`}.`,
      patch: respeltName('spec.gatewayClassName', className, meant, names),
      sharedCause: `GatewayClass ${className}`,
    }
  },
})
