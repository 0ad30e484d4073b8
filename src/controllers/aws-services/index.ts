import type { RuleSet } from '../../model/rule.js'

export const awsServices: RuleSet = { id: 'aws-services', title: 'AWS load balancers for Services', rules: [] }
