// All that is used of the client library. Naming it here lets the bundle leave out the rest: 28 MB of heap.
export { KubeConfig } from '@kubernetes/client-node'
