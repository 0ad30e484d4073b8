import { alsoUnder, type Features, type FeatureSupport } from '../../model/features.js'
import { PREFIX } from './annotations/prefix.js'

function by(...names: readonly string[]): FeatureSupport {
  return { keys: names.map(name => PREFIX + name) }
}

function otherwise(how: string): FeatureSupport {
  return { keys: [], how }
}

export const features: Features = {
  'external-auth': {
    ...alsoUnder(PREFIX, 'auth-on-* auth-scope auth-session-*'),
    ...by('auth-type', 'auth-idp-oidc', 'auth-idp-cognito', 'jwt-validation'),
  },
  'basic-auth': {
    ...otherwise(`${PREFIX}auth-type with oidc or cognito, as an ALB has no basic authentication`),
    isSubstitute: true,
  },
  'client-certificate': by('mutual-authentication'),
  'allow-list': by('inbound-cidrs', 'security-group-prefix-lists', 'security-groups'),
  waf: { ...alsoUnder(PREFIX, 'web-acl-id'), ...by('wafv2-acl-arn', 'wafv2-acl-name', 'waf-acl-id') },
  'rate-limit': otherwise(`a rate-based WAF rule, attached with ${PREFIX}wafv2-acl-arn`),
  'https-redirect': by('ssl-redirect'),
  redirect: otherwise(`a redirect action in ${PREFIX}actions.<name>`),
  rewrite: { ...alsoUnder(PREFIX, 'transforms.*'), ...otherwise(`a url-rewrite in ${PREFIX}transforms.<backend>`) },
  regex: by('use-regex-path-match'),
  'read-timeout': otherwise(`idle_timeout.timeout_seconds in ${PREFIX}load-balancer-attributes`),
  'backend-protocol': by('backend-protocol', 'backend-protocol-version'),
  'load-balancing': {
    ...alsoUnder(PREFIX, 'target-group-attributes'),
    ...otherwise(`load_balancing.algorithm.type in ${PREFIX}target-group-attributes`),
  },
  affinity: otherwise(`stickiness.enabled=true in ${PREFIX}target-group-attributes`),
  canary: otherwise(`a weighted forward action in ${PREFIX}actions.<name>`),
  'token-auth': alsoUnder(PREFIX, 'jwt-validation'),
  'deny-list': { keys: [], how: `an IP set in a web ACL, attached with ${PREFIX}wafv2-acl-arn` },
  conditions: {
    ...alsoUnder(PREFIX, 'conditions.* actions.*'),
    how: `${PREFIX}conditions.<backend> and actions.<name>`,
  },
  certificate: alsoUnder(PREFIX, 'certificate-arn create-acm-cert acm-pca-arn ssl-policy'),
  'health-check': alsoUnder(PREFIX, 'healthcheck-path healthcheck-* success-codes *-threshold-count'),
  'load-balancer': alsoUnder(
    PREFIX,
    'scheme group.* load-balancer-* listen* subnets tags target-type target-node-labels ip-address-type *-ipv4-pool* shield-* *frontend-nlb* manage-backend-*',
  ),
}
