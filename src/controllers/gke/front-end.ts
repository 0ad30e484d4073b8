import type { Ingress } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { goBool, splitList, valueOf } from '../../toolkit/annotations/values.js'
import {
  ALLOW_HTTP,
  FRONTEND_CONFIG,
  GLOBAL_IP,
  MANAGED_CERTIFICATES,
  PRE_SHARED_CERT,
  REGIONAL_IP,
  setting,
  type Setting,
} from './annotations.js'
import { isInternal } from './installation.js'
import { frontendConfigKind } from './kinds.js'

/** The address, ports and certificates of an Ingress's load balancer. */

export const ADD_CERTIFICATE = `Add spec.tls, ${MANAGED_CERTIFICATES} or ${PRE_SHARED_CERT}`

export function allowsHttp({ annotations }: Ingress): boolean {
  return valueOf(goBool, annotations.get(ALLOW_HTTP)) ?? true
}

export function managedCertificates({ annotations }: Ingress): string[] {
  return splitList(annotations.get(MANAGED_CERTIFICATES) ?? '')
}

export function preSharedCertificates({ annotations }: Ingress): string[] {
  return splitList(annotations.get(PRE_SHARED_CERT) ?? '')
}

/** The controller of ManagedCertificates writes these names into `pre-shared-cert`, and takes them out again. */
export function isManagedName(name: string): boolean {
  return name.startsWith('mcrt-')
}

/** One that is not the product of a ManagedCertificate. */
export function hasOwnCertificate(ingress: Ingress): boolean {
  return ingress.spec.tls.length > 0 || !preSharedCertificates(ingress).every(isManagedName)
}

export function hasCloudCertificate(ingress: Ingress): boolean {
  return managedCertificates(ingress).length + preSharedCertificates(ingress).length > 0
}

export function hasCertificate(ingress: Ingress): boolean {
  return ingress.spec.tls.length > 0 || hasCloudCertificate(ingress)
}

export function servesHttps(ingress: Ingress): boolean {
  return isInternal(ingress) ? hasOwnCertificate(ingress) : hasCertificate(ingress)
}

/** Either key may give the name. It is looked up in the scope of the class. */
export function staticIpOf(ingress: Ingress): Setting | undefined {
  return setting(
    ingress,
    [GLOBAL_IP, REGIONAL_IP].filter(key => ingress.annotations.get(key)),
  )
}

/** Undefined where its FrontendConfig cannot be seen. */
export function redirectsToHttps(ingress: Ingress, cluster: ClusterView): boolean | undefined {
  const name = ingress.annotations.get(FRONTEND_CONFIG)
  if (!name) return false
  const config = cluster.find(frontendConfigKind, ingress.namespace, name)
  return config && (config.settings?.redirectToHttps?.enabled ?? false)
}

const REDIRECT_STATUSES = new Map([
  ['FOUND', 302],
  ['SEE_OTHER', 303],
  ['TEMPORARY_REDIRECT', 307],
  ['PERMANENT_REDIRECT', 308],
])

export function redirectStatusOf({ namespace, annotations }: Ingress, cluster: ClusterView): number {
  const config = cluster.find(frontendConfigKind, namespace, annotations.get(FRONTEND_CONFIG) ?? '')
  return REDIRECT_STATUSES.get(config?.settings?.redirectToHttps?.responseCodeName ?? '') ?? 301
}
