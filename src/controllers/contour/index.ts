import type { Controller } from '../../model/controller.js'
import { tlsByExactHost } from '../../toolkit/routing/tls.js'
import { contourAnnotations, features, OWN_CLASS, PREFIX } from './annotations.js'
import { certificate } from './certificate.js'
import { claims, clash } from './claims.js'
import { balancer, namesClass, ownsClass, servesClass, takesClassless } from './classes.js'
import { controls } from './controls.js'
import { addressSource, configMapsOf, excludes, runsIn } from './installation/workload.js'
import { matchRequest } from './match-request.js'
import { matchers } from './matchers.js'
import { tlsHostsOf } from './paths.js'
import { redirects } from './redirects.js'
import { rewrite } from './rewrite.js'
import { rules } from './rules/index.js'
import { upstream } from './upstream.js'

/** It has no `refusal`: the address is written to every Ingress of the class, whatever becomes of its routes. */
export const contour: Controller = {
  id: 'contour',
  title: 'Contour',
  annotationPrefixes: [PREFIX],
  classes: {
    ownsClass,
    usualClassNames: ['contour'],
    follows: 'annotation',
    classAnnotation: OWN_CLASS,
    needsNoIngressClass: true,
    takesClassless,
    adoptsClassless: true,
    mergesClasses: true,
  },
  routing: { balancer, claims, clash, matchers, matchRequest },
  installation: { runsIn, namesClass, servesClass, excludes, addressSource, configMapsOf, carriesNoTraffic: true },
  backends: { missingPortEffect: () => 'Contour drops the path' },
  proxy: { redirects, rewrite, upstream, certificate, controls },
  exposure: { tls: ({ ingress }, _cluster, host) => tlsByExactHost(tlsHostsOf(ingress), host) },
  features,
  annotations: [contourAnnotations],
  rules,
}
