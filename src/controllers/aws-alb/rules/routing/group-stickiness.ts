import { defineRule } from '../../../../model/rule.js'
import { keyValueMap, valueOf } from '../../../../toolkit/annotations/values.js'
import { fieldOf } from '../../annotations/prefix.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import type { Destination } from '../../listener-rules.js'
import { blame, serviceKey, setting, targetGroupsOf } from '../../target-groups.js'
import { ACTIONS } from '../triggers.js'
import { reachesAws } from './built.js'
import { withAction } from './examples.js'

function splitsFreely({ action }: Destination): boolean {
  const config = action?.forwardConfig
  return config !== undefined && config.targetGroups.length > 1 && !config.targetGroupStickinessConfig?.enabled
}

const sticky = { 'target-group-attributes': 'stickiness.enabled=true' }
const targetGroups = ['blue', 'green'].map(serviceName => ({ serviceName, servicePort: 80, weight: 50 }))
const targetGroupStickinessConfig = { enabled: true, durationSeconds: 600 }

export const groupStickiness = defineRule({
  id: 'alb-group-stickiness',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'An action splits traffic over sticky target groups without being sticky itself.',
  why: 'AWS demands group stickiness wherever one of several targets has stickiness, so the whole ALB stops updating.',
  source: source('model_build_actions', 'model_build_target_group'),
  examples: () => ({
    bad: [withAction({ type: 'forward', forwardConfig: { targetGroups } }, sticky)],
    good: [withAction({ type: 'forward', forwardConfig: { targetGroups, targetGroupStickinessConfig } }, sticky)],
  }),
  wakesOn: { ingress: [ACTIONS] },
  *ingress(bound, cluster) {
    for (const group of targetGroupsOf(bound, cluster)) {
      const attributes = setting(group, 'target-group-attributes', '')
      if (valueOf(keyValueMap, attributes.value)?.get('stickiness.enabled') !== 'true') continue
      for (const user of group.users.filter(splitsFreely)) {
        if (!reachesAws(group.member, user, cluster)) continue
        const name = `actions.${user.backend.name}`
        const { onDependency } = blame(group, attributes)
        yield {
          subject: name,
          field: fieldOf(name),
          // The action is the Ingress's, so an edit of it can follow.
          onDependency: onDependency && { field: onDependency.field },
          message: `${name} splits traffic without group stickiness, but target-group-attributes has stickiness.enabled=true for Service ${serviceKey(group)}. AWS refuses that and ${stopsUpdating(group.member, cluster)}.`,
          fix: 'Add "targetGroupStickinessConfig": {"enabled": true, "durationSeconds": 3600} to its forwardConfig.',
        }
      }
    }
  },
})
