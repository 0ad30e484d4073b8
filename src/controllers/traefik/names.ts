export const CONTROLLER_ID = 'traefik'
export const SPEC_CONTROLLER = 'traefik.io/ingress-controller'
export const STOCK_CLASS = 'traefik'
export const PREFIX = 'traefik.ingress.kubernetes.io/'
/** The start of the Ingress provider's options, and of the chart's values for it. */
export const PROVIDER = 'providers.kubernetesingress'
export const CHART = 'providers.kubernetesIngress'
