import type { Plugin } from '../../model/plugin.js'

export const openshift: Plugin = { id: 'openshift', title: 'OpenShift', rules: [] }
