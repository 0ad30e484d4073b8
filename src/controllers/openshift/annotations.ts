export const PREFIXES = ['route.openshift.io/', 'haproxy.router.openshift.io/']

/** On an Ingress: how its Routes end TLS. */
export const TERMINATION = 'route.openshift.io/termination'
export const REWRITE_TARGET = 'haproxy.router.openshift.io/rewrite-target'
