import { CLASS_ANNOTATION } from '../../../model/records.js'
import { keyOf } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { concat, distinct, mapDefined } from '../../../util/collections.js'
import { annotationField } from '../../../util/field.js'
import { listOf, quote } from '../../../util/text.js'
import { ALLOW_HTTP, FRONTEND_CONFIG, MANAGED_CERTIFICATES, PRE_SHARED_CERT, REGIONAL_IP } from '../annotations.js'
import { STOPS_SYNC } from '../backends.js'
import { frontendConfig, gkeIngress, inSource, managedCertificate } from '../examples.js'
import {
  ADD_CERTIFICATE,
  allowsHttp,
  hasCertificate,
  hasOwnCertificate,
  isManagedName,
  managedCertificates,
  preSharedCertificates,
  redirectsToHttps,
  staticIpOf,
} from '../front-end.js'
import { INTERNAL, isInternal } from '../installation.js'
import { frontendConfigKind, managedCertificateKind } from '../kinds.js'

export const noFrontEnd = defineRule({
  id: 'gke-no-front-end',
  severity: 'deny',
  harms: 'balancer',
  summary: 'HTTP is off, and the Ingress has no certificate.',
  why: 'The load balancer would listen on no port, so GKE does not build it.',
  source: inSource('loadbalancers/l7.go'),
  examples: () => ({
    bad: [gkeIngress('shop/site', { [ALLOW_HTTP]: 'false' })],
    good: [gkeIngress('shop/site', { [ALLOW_HTTP]: 'false', [PRE_SHARED_CERT]: 'shop' })],
  }),
  wakesOn: { ingress: [keysNamed(ALLOW_HTTP)] },
  *ingress({ ingress }, { previous }) {
    if (allowsHttp(ingress) || hasCertificate(ingress)) return
    // Google's own controller may be taking a certificate off, and must not be refused.
    const isDetaching =
      previous &&
      managedCertificates(previous.ingress).length === 0 &&
      preSharedCertificates(previous.ingress).some(isManagedName)
    yield {
      subject: 'no front end',
      field: annotationField(ALLOW_HTTP),
      severity: isDetaching ? 'warn' : 'deny',
      message: 'allow-http is false and no certificate is named, so GKE has neither HTTP nor HTTPS to serve.',
      fix: `${ADD_CERTIFICATE}, or remove allow-http.`,
    }
  },
})

const internalTls = { [CLASS_ANNOTATION]: INTERNAL, [PRE_SHARED_CERT]: 'shop' }

export const internalNeedsStaticIp = defineRule({
  id: 'gke-internal-needs-static-ip',
  severity: 'deny',
  harms: 'balancer',
  summary: 'An internal Ingress serves HTTP and HTTPS without a static IP.',
  why: 'Two internal forwarding rules can share only a reserved address, so GKE builds neither.',
  source: inSource('loadbalancers/l7.go'),
  examples: () => ({
    bad: [gkeIngress('shop/site', internalTls)],
    good: [gkeIngress('shop/site', { ...internalTls, [ALLOW_HTTP]: 'false' })],
  }),
  *ingress({ ingress }) {
    if (!isInternal(ingress) || !hasOwnCertificate(ingress) || !allowsHttp(ingress) || staticIpOf(ingress)) return
    yield {
      subject: 'both protocols',
      field: annotationField(CLASS_ANNOTATION),
      message: `Class ${INTERNAL} serves HTTP beside HTTPS only on a static IP. None is named, so the sync fails.`,
      fix: `Set ${ALLOW_HTTP}: "false", or name an address of purpose SHARED_LOADBALANCER_VIP in ${REGIONAL_IP}.`,
    }
  },
})

export const tlsWithoutSecret = defineRule({
  id: 'gke-tls-without-secret',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A tls entry has no secretName.',
  why: 'GKE has no default certificate. It looks for a Secret with the empty name, even beside a managed certificate.',
  source: inSource('translator/translator.go', 'controller/controller.go'),
  examples: () => ({
    bad: [gkeIngress('shop/site', { [PRE_SHARED_CERT]: 'shop' }, { spec: { tls: [{ hosts: ['shop.example.com'] }] } })],
    good: [gkeIngress('shop/site', { [PRE_SHARED_CERT]: 'shop' })],
  }),
  *ingress({ ingress }) {
    for (const { hosts, secretName, field } of ingress.spec.tls) {
      if (secretName) continue
      yield {
        subject: hosts.join(),
        field,
        message: `${field} has no secretName, so ${STOPS_SYNC}.`,
        fix: 'Set secretName, or remove the entry. A managed or pre-shared certificate needs none.',
      }
    }
  },
})

export const unusableFrontendConfig = defineRule({
  id: 'gke-frontend-config-unusable',
  severity: 'warn',
  harms: 'self',
  summary: 'The FrontendConfig is missing, or redirects to HTTPS where that cannot work.',
  why: 'A missing one is left out. A redirect needs a certificate and an external load balancer.',
  source: inSource('controller/controller.go', 'loadbalancers/url_maps.go'),
  examples: () => ({
    given: [frontendConfig('shop/https', { redirectToHttps: { enabled: true } })],
    bad: [gkeIngress('shop/site', { [FRONTEND_CONFIG]: 'https' })],
    good: [gkeIngress('shop/site', { [FRONTEND_CONFIG]: 'https', [PRE_SHARED_CERT]: 'shop' })],
  }),
  *ingress({ ingress }, cluster) {
    const redirects = redirectsToHttps(ingress, cluster)
    if (redirects === false) return
    const subject = keyOf(ingress.namespace, ingress.annotations.get(FRONTEND_CONFIG) ?? '')
    const [field, named] = [annotationField(FRONTEND_CONFIG), `FrontendConfig ${quote(subject)}`]
    if (!redirects) {
      const message = `${named} does not exist, so the Ingress is served without its redirect and TLS policy.`
      const fix = `Create it in namespace ${ingress.namespace}, or correct the name.`
      if (cluster.knows(frontendConfigKind.id)) yield { subject, field, message, fix }
    } else if (isInternal(ingress)) {
      const message = `${named} enables redirectToHttps, which class ${INTERNAL} does not support. The sync fails.`
      yield {
        subject,
        field,
        message,
        stopsBalancer: true,
        fix: 'Remove the annotation, and redirect in the application.',
      }
    } else if (!hasCertificate(ingress)) {
      const message = `${named} redirects every request to HTTPS, but the Ingress has no certificate and serves none.`
      yield { subject, field, message, fix: `${ADD_CERTIFICATE}.` }
    }
  },
})

export const unusableManagedCertificate = defineRule({
  id: 'gke-managed-certificate-unusable',
  severity: 'warn',
  harms: 'self',
  summary: 'A ManagedCertificate is missing, lacks a host, or is on an internal Ingress.',
  why: 'One missing name keeps all of the listed certificates off the load balancer. A host that none lists gets a name mismatch.',
  source: 'GoogleCloudPlatform/gke-managed-certs pkg/controller/sync/sync.go',
  examples: () => ({
    given: [managedCertificate('shop/site', 'shop.example.com')],
    bad: [gkeIngress('shop/site', { [MANAGED_CERTIFICATES]: 'site' }, { host: 'www.example.com' })],
    good: [gkeIngress('shop/site', { [MANAGED_CERTIFICATES]: 'site' })],
  }),
  wakesOn: { ingress: [keysNamed(MANAGED_CERTIFICATES)] },
  *ingress({ ingress }, cluster) {
    const names = distinct(managedCertificates(ingress))
    if (names.length === 0) return
    const field = annotationField(MANAGED_CERTIFICATES)
    if (isInternal(ingress)) {
      const message = `Google provisions a ManagedCertificate only on a public load balancer, and class ${INTERNAL} is private.`
      yield { subject: INTERNAL, field, message, fix: `Use spec.tls or ${PRE_SHARED_CERT}.` }
      return
    }
    const found = mapDefined(names, name => cluster.find(managedCertificateKind, ingress.namespace, name))
    const missing = names.filter(name => !found.some(certificate => certificate.name === name))
    for (const name of cluster.knows(managedCertificateKind.id) ? missing : []) {
      const message = `ManagedCertificate ${quote(keyOf(ingress.namespace, name))} does not exist, so none of the listed certificates is attached.`
      yield { subject: name, field, message, fix: `Create it in namespace ${ingress.namespace}, or correct the name.` }
    }
    if (missing.length > 0 || hasOwnCertificate(ingress)) return
    const domains = new Set(
      concat(found, ({ settings }) => settings?.domains ?? []).map(name => name.replace(/\.$/, '')),
    )
    const hosts = distinct(ingress.spec.rules.map(({ host }) => host))
    const bare = hosts.filter(host => host && !host.startsWith('*') && !domains.has(host))
    if (bare.length === 0) return
    yield {
      subject: 'hosts',
      field,
      message: `No ManagedCertificate of this Ingress lists ${listOf(bare, 'or', 3)}, so HTTPS clients get a certificate for another name.`,
      fix: 'Add a ManagedCertificate with that domain to the annotation.',
    }
  },
})
