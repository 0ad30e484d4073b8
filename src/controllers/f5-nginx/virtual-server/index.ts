import type { Plugin } from '../../../model/plugin.js'

export const f5VirtualServers: Plugin = { id: 'f5-virtual-servers', title: 'F5 VirtualServer', rules: [] }
