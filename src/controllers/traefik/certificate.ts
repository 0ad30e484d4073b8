import type { BoundIngress } from '../../model/controller.js'
import type { Certificate } from '../../model/hops.js'
import type { ClusterView } from '../../model/view.js'
import {
  certificateElsewhere,
  certificateFromTls,
  UNSEEN_DEFAULT,
  type TlsReading,
} from '../../toolkit/certificates/from-tls.js'
import { decodeAnnotations } from './annotations/decode.js'
import { tls } from './exposure.js'

// A TLSStore or the file provider may hold more certificates, and the default one.
const READING: TlsReading = { hosts: 'ignored', pools: true, fallback: UNSEEN_DEFAULT }

export function certificate(bound: BoundIngress, host: string, cluster: ClusterView): Certificate | undefined {
  const support = tls(bound, cluster)
  if (typeof support === 'object') return { type: 'none', because: 'none of its entry points has TLS', field: 'spec' }
  const resolver = decodeAnnotations(bound.ingress).settings.get('router.tls.certresolver')
  if (resolver?.text)
    return certificateElsewhere('a certificate resolver orders it', resolver.field, [`resolver ${resolver.text}`])
  return certificateFromTls(bound, host, cluster, READING)
}
