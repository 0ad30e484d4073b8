import { defineRule } from '../../../model/rule.js'
import { misplacedNames } from '../../../toolkit/annotations/ignored.js'
import { service } from '../../../toolkit/examples.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { haproxyAnnotations, PREFIX } from '../annotations.js'
import { REPOSITORY } from '../examples.js'
import { CONTROLLER_ID } from '../installation.js'

export const misplacedAnnotation = defineRule({
  id: 'haproxy-ingress-misplaced-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'A Service has a haproxy-ingress.github.io annotation that is read on Ingresses only.',
  why: 'From a Service the controller takes the settings of its backend, and none of a host.',
  source: `${REPOSITORY} pkg/converters/ingress/ingress.go`,
  examples: () => ({
    bad: [service('shop/web', { annotations: { [`${PREFIX}ssl-passthrough`]: 'true' } })],
    good: [service('shop/web', { annotations: { [`${PREFIX}backend-protocol`]: 'h2' } })],
  }),
  wakesOn: { service: [keysUnder(haproxyAnnotations.prefix)] },
  service: misplacedNames(haproxyAnnotations, CONTROLLER_ID).service,
})
