import type { RuleSet } from '../../model/rule.js'
import { dnsNameConflict } from './dns-name-conflict.js'
import { externalIpConflict } from './external-ip-conflict.js'
import { loadBalancerIpConflict } from './load-balancer-ip-conflict.js'
import { loadBalancerIpNotShared } from './load-balancer-ip-not-shared.js'
import { placeholderValue } from './placeholder-value.js'
import { balancerSockets, externalSockets } from './sockets.js'

export const addressRules: RuleSet = {
  id: 'addresses',
  title: 'Addresses and DNS names',
  indexes: [externalSockets, balancerSockets],
  rules: [externalIpConflict, loadBalancerIpConflict, loadBalancerIpNotShared, dnsNameConflict, placeholderValue],
}
