import type { BoundIngress } from '../../model/controller.js'
import type { Certificate } from '../../model/hops.js'
import type { ClusterView } from '../../model/view.js'
import {
  certificateElsewhere,
  certificateFromTls,
  NO_TLS,
  type TlsReading,
} from '../../toolkit/certificates/from-tls.js'
import { annotationField } from '../../util/field.js'
import { PREFIX, setting } from './annotations.js'

const READING: TlsReading = { hosts: 'exact', unlisted: 'entry-without-hosts', needsRule: true, fallback: NO_TLS }
const INSTALLED = 'appgw-ssl-certificate'

export function certificate(bound: BoundIngress, host: string, cluster: ClusterView): Certificate | undefined {
  const name = setting(bound.ingress, INSTALLED)
  if (name)
    return certificateElsewhere(
      `${INSTALLED} names a certificate of the gateway`,
      annotationField(PREFIX + INSTALLED),
      [name],
    )
  const found = certificateFromTls(bound, host, cluster, READING)
  return found?.type === 'secret' ? { ...found, needsTlsType: true } : found
}
