import { applications } from './addons/applications/index.js'
import { awsServices } from './addons/aws-services/index.js'
import { certManager } from './addons/cert-manager/index.js'
import { azureServices } from './addons/azure-services/index.js'
import { cloudBalancers } from './addons/cloud-balancers/index.js'
import { externalDns } from './addons/external-dns/index.js'
import { gatewayApi } from './addons/gateway-api/index.js'
import { metallb } from './addons/metallb/index.js'
import { serviceLb } from './addons/servicelb/index.js'
import { agic } from './controllers/agic/index.js'
import { awsAlb } from './controllers/aws-alb/index.js'
import { cilium } from './controllers/cilium/index.js'
import { contour } from './controllers/contour/index.js'
import { f5Nginx } from './controllers/f5-nginx/index.js'
import { gke } from './controllers/gke/index.js'
import { haproxyIngress } from './controllers/haproxy-ingress/index.js'
import { haproxyTech } from './controllers/haproxy-tech/index.js'
import { ingressNginx } from './controllers/ingress-nginx/index.js'
import { istio } from './controllers/istio/index.js'
import { kong } from './controllers/kong/index.js'
import { ngrok } from './controllers/ngrok/index.js'
import { traefik } from './controllers/traefik/index.js'
import { traefikNginx } from './controllers/traefik-nginx/index.js'
import { traefikIngressRoutes } from './controllers/traefik/ingress-route/index.js'
import { istioVirtualServices } from './controllers/istio/virtual-service/index.js'
import { contourHttpProxies } from './controllers/contour/http-proxy/index.js'
import { f5VirtualServers } from './controllers/f5-nginx/virtual-server/index.js'
import { openshift, openshiftRoutes } from './controllers/openshift/index.js'
import { createCatalogue } from './engine/catalogue.js'
import type { Plugin } from './model/plugin.js'
import { addressRules } from './rules/addresses/index.js'
import { foreignAnnotationRules } from './rules/annotations/index.js'
import { backendRules } from './rules/backends/index.js'
import { certificateRules } from './rules/certificates/index.js'
import { classRules } from './rules/classes/index.js'
import { destinationRules } from './rules/destinations/index.js'
import { guardrailRules } from './rules/guardrails/index.js'
import { healthRules } from './rules/health/index.js'
import { limitRules } from './rules/limits/index.js'
import { networkRules } from './rules/network/index.js'
import { placeholderRules } from './rules/placeholders/index.js'
import { protocolRules } from './rules/protocols/index.js'
import { podRules } from './rules/pods/index.js'
import { routeRules } from './rules/routes/index.js'
import { statusRules } from './rules/status/index.js'

/** The one list of all that is built in. A new rule set, controller, add-on or kind is a folder and a line here. */
export const plugins: readonly Plugin[] = [
  limitRules,
  routeRules,
  backendRules,
  destinationRules,
  protocolRules,
  certificateRules,
  podRules,
  networkRules,
  healthRules,
  classRules,
  statusRules,
  addressRules,
  // Its annotations tell who builds a load balancer better than the Nodes do, so it is asked first.
  cloudBalancers,
  metallb,
  serviceLb,
  externalDns,
  certManager,
  placeholderRules,
  foreignAnnotationRules,
  guardrailRules,
  ingressNginx,
  f5Nginx,
  awsAlb,
  traefik,
  traefikNginx,
  kong,
  contour,
  agic,
  ngrok,
  haproxyTech,
  haproxyIngress,
  cilium,
  istio,
  gatewayApi,
  traefikIngressRoutes,
  istioVirtualServices,
  contourHttpProxies,
  f5VirtualServers,
  openshift,
  openshiftRoutes,
  awsServices,
  gke,
  azureServices,
  applications,
]

export const builtInCatalogue = createCatalogue(plugins)
