import type { Plugin } from '../../../model/plugin.js'

export const istioVirtualServices: Plugin = { id: 'istio-virtual-services', title: 'Istio VirtualService', rules: [] }
