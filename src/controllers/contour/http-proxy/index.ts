import type { Plugin } from '../../../model/plugin.js'

export const contourHttpProxies: Plugin = { id: 'contour-http-proxies', title: 'Contour HTTPProxy', rules: [] }
