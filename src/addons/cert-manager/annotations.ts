import { AnnotationTable, type AnnotationRow } from '../../model/annotation-table.js'
import type { ValueParser } from '../../model/value-parser.js'
import { rowsFor } from '../../toolkit/annotations/rows.js'
import { anyText, integer, invalid, oneOf, satisfying, valid } from '../../toolkit/annotations/values.js'
import { goSeconds } from '../../toolkit/go/duration.js'

export const PREFIX = 'cert-manager.io/'
export const ACME_PREFIX = 'acme.cert-manager.io/'
export const ISSUER = `${PREFIX}issuer`
export const CLUSTER_ISSUER = `${PREFIX}cluster-issuer`
export const TLS_ACME = 'kubernetes.io/tls-acme'
export const EDIT_IN_PLACE = `${ACME_PREFIX}http01-edit-in-place`
export const SOLVER_CLASS = `${ACME_PREFIX}http01-ingress-class`
export const SOLVER_CLASS_NAME = `${ACME_PREFIX}http01-ingress-ingressclassname`

/** A Go duration, in seconds. */
function durationOfAtLeast(least: number, expects: string): ValueParser<number> {
  return {
    expects,
    parse(text) {
      const seconds = goSeconds(text)
      if (seconds === undefined) return invalid('the largest unit is h')
      return seconds >= least ? valid(seconds) : invalid('it is too short')
    },
  }
}

export const lifetime = durationOfAtLeast(3600, 'a duration of at least 1h, such as 2160h')
export const renewal = durationOfAtLeast(300, 'a duration of at least 5m, such as 360h')

function row(value: ValueParser<unknown>): AnnotationRow {
  return { value, on: 'Ingress' }
}

const SUBJECT =
  'organizations organizationalunits countries provinces localities postalcodes streetaddresses serialnumber'

/** What the shim copies from an Ingress into its Certificates. */
export const shimAnnotations = new AnnotationTable(PREFIX, {
  ...rowsFor(['issuer', 'cluster-issuer', 'issuer-kind', 'issuer-group', 'issue-temporary-certificate'], row(anyText)),
  ...rowsFor(['alt-names', 'ip-sans', 'uri-sans', 'email-sans', 'usages', 'secret-template'], row(anyText)),
  ...rowsFor(
    SUBJECT.split(' ').map(part => `subject-${part}`),
    row(anyText),
  ),
  'common-name': row(satisfying(text => Buffer.byteLength(text) <= 64, 'at most 64 bytes, or no common name')),
  duration: row(lifetime),
  'renew-before': row(renewal),
  'renew-before-percentage': row(integer(1, 99)),
  'revision-history-limit': row(integer(1)),
  'private-key-algorithm': row(oneOf(['RSA', 'ECDSA', 'Ed25519'])),
  'private-key-encoding': row(oneOf(['PKCS1', 'PKCS8'])),
  'private-key-rotation-policy': row(oneOf(['Never', 'Always'])),
  'private-key-size': row(integer(0, 8192)),
})
