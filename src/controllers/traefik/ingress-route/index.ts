import type { Plugin } from '../../../model/plugin.js'

export const traefikIngressRoutes: Plugin = { id: 'traefik-ingress-routes', title: 'Traefik IngressRoute', rules: [] }
