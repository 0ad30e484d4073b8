import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import type { Action } from '../../annotations/actions.js'
import { fieldOf } from '../../annotations/prefix.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { memberOf } from '../../member.js'
import { listenersServing } from '../../redirects.js'
import { ACTIONS } from '../triggers.js'
import { builtDestinations, reachesAws } from './built.js'
import { fixedResponse, withAction } from './examples.js'

const LONGEST_BODY = 1024
const MOST_TARGETS = 5
const HEAVIEST = 999

type Breach = readonly [problem: string, fix: string]

function* ofRedirect({ redirectConfig }: Action, onHttps: boolean): Iterable<Breach> {
  const { statusCode = '', protocol } = redirectConfig ?? {}
  if (statusCode !== 'HTTP_301' && statusCode !== 'HTTP_302') {
    yield [`redirects with statusCode ${quote(statusCode)}`, 'Use "HTTP_301" or "HTTP_302".']
  }
  if (protocol === 'HTTP' && onHttps) {
    yield ['redirects from an HTTPS listener to HTTP', 'Redirect to HTTPS, or listen on HTTP only.']
  }
}

function* ofFixedResponse({ fixedResponseConfig }: Action): Iterable<Breach> {
  const { statusCode = '', messageBody = '' } = fixedResponseConfig ?? {}
  if (!/^[245]\d\d$/.test(statusCode)) {
    yield [`answers with statusCode ${quote(statusCode)}`, 'Use a 2xx, 4xx or 5xx code, or a redirect action.']
  }
  const { length } = Array.from(messageBody)
  if (length > LONGEST_BODY) yield [`has a messageBody of ${length} characters`, `Keep it within ${LONGEST_BODY}.`]
}

function* ofForward({ forwardConfig }: Action): Iterable<Breach> {
  const targets = forwardConfig?.targetGroups ?? []
  if (targets.length > MOST_TARGETS) {
    yield [`forwards to ${targets.length} target groups`, `Keep to ${MOST_TARGETS} in one action.`]
  }
  for (const { weight = 1 } of targets) {
    if (weight < 0 || weight > HEAVIEST) yield [`has the weight ${weight}`, `Use weights from 0 to ${HEAVIEST}.`]
  }
}

const CHECKS = { redirect: ofRedirect, 'fixed-response': ofFixedResponse, forward: ofForward }

export const actionLimits = defineRule({
  id: 'alb-action-limits',
  severity: 'deny',
  harms: 'balancer',
  summary: 'An action has a status code, body, weight, number of targets or redirect that AWS does not allow.',
  why: 'The controller passes it on unchecked. AWS refuses the rule and the whole ALB stops updating.',
  source: `${source('model_build_actions')}; the ELBv2 API reference, Action`,
  examples: () => ({ bad: [withAction(fixedResponse('301'))], good: [withAction(fixedResponse('404'))] }),
  wakesOn: { ingress: [ACTIONS] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    for (const destination of builtDestinations(bound, cluster)) {
      const { action, backend } = destination
      if (!action || !reachesAws(member, destination, cluster)) continue
      const name = `actions.${backend.name}`
      const onHttps = listenersServing(member, destination, cluster).some(({ protocol }) => protocol === 'HTTPS')
      for (const [problem, fix] of CHECKS[action.type](action, onHttps)) {
        yield {
          subject: `${name} ${problem}`,
          field: fieldOf(name),
          message: `${name} ${problem}. AWS refuses that and ${stopsUpdating(member, cluster)}.`,
          fix,
        }
      }
    }
  },
})
