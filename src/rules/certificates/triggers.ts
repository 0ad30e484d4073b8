import type { Reviewed } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { secretsByKey } from '../../toolkit/certificates/secrets.js'
import { listenerSecretsOf } from './served.js'

export function knowsSecrets(_subject: unknown, cluster: ClusterView): boolean {
  return cluster.knows('Secret')
}

/** Files may hold some Secrets, although not all are known. */
export function seesSecrets(_subject: unknown, cluster: ClusterView): boolean {
  return cluster.hasRows(secretsByKey)
}

export function hasListenerSecrets(object: Reviewed, cluster: ClusterView): boolean {
  return listenerSecretsOf(object, cluster).length > 0
}
