import type { X509Certificate } from 'node:crypto'
import { isIP } from 'node:net'
import type { Api } from '../api.js'
import { readSecret } from '../certificates/ca-secret.js'
import { certificatesIn, endOf, fromBase64, startOf } from '../certificates/pem.js'
import type { Registration, Webhook } from '../registration.js'
import { checksNamed, type Check } from './check.js'
import type { Endpoint } from './endpoint.js'
import type { Installed } from './installed.js'

const check = checksNamed('certificate')

interface Chain {
  readonly certificates: readonly X509Certificate[]
  readonly source: string
}

/** What the webhook presents; or else the certificate, or the CA, in its Secret. */
async function chainOf(
  api: Api,
  endpoint: Endpoint | undefined,
  installed: Installed | undefined,
): Promise<Chain | undefined> {
  if (endpoint?.presented) return { certificates: endpoint.presented, source: 'that the webhook presents' }
  if (!installed?.secret) return undefined
  const secret = await readSecret(api, installed.namespace, installed.secret)
  const certificates = certificatesIn(fromBase64(secret?.data?.[installed.selfManaged ? 'ca.crt' : 'tls.crt']))
  return { certificates, source: `in Secret ${installed.namespace}/${installed.secret}` }
}

function trusts({ clientConfig }: Webhook, { certificates }: Chain, now: number): boolean {
  const authorities = certificatesIn(fromBase64(clientConfig.caBundle)).filter(authority => endOf(authority) > now)
  return certificates.some(certificate =>
    authorities.some(
      authority => authority.fingerprint256 === certificate.fingerprint256 || certificate.verify(authority.publicKey),
    ),
  )
}

function bundleFix(installed: Installed | undefined): string {
  return installed?.selfManaged
    ? 'A running replica repairs it within seconds. If not, see its log and its rights, and whether a deploy tool writes the caBundle too.'
    : "Put the certificate's CA in the caBundle; with cert-manager, check its CA injector."
}

export async function checkCertificate(
  api: Api,
  registration: Registration,
  endpoint: Endpoint | undefined,
  installed: Installed | undefined,
): Promise<Check> {
  const empty = registration.webhooks.find(
    ({ clientConfig }) => certificatesIn(fromBase64(clientConfig.caBundle)).length === 0,
  )
  if (empty) return check('fail', `The caBundle of ${empty.name} holds no certificate.`, bundleFix(installed))
  const chain = await chainOf(api, endpoint, installed)
  if (!chain) return check('unknown', 'The serving certificate cannot be seen from here.')
  const [certificate] = chain.certificates
  if (!certificate)
    return check(
      'fail',
      `There is no certificate ${chain.source}.`,
      "See the webhook's log, or whatever issues the Secret.",
    )

  const now = api.now()
  const subject = `The certificate ${chain.source}`
  if (endOf(certificate) < now) return check('fail', `${subject} expired on ${certificate.validTo}.`, 'Renew it.')
  const distrusting = registration.webhooks.find(webhook => !trusts(webhook, chain, now))
  if (distrusting)
    return check(
      'fail',
      `The caBundle of ${distrusting.name} is wrong: it does not trust the certificate ${chain.source}.`,
      bundleFix(installed),
    )
  const name = endpoint?.serverName
  const isLeaf = Boolean(endpoint?.presented) || !installed?.selfManaged
  if (name && isLeaf && !(isIP(name) ? certificate.checkIP(name) : certificate.checkHost(name, { subject: 'never' }))) {
    return check('fail', `${subject} is not valid for ${name}.`, 'Issue it for that name.')
  }
  // Issuers renew with a third of the life left.
  const isOverdue = endOf(certificate) - now < (endOf(certificate) - startOf(certificate)) / 10
  const validity = `${subject} is trusted, and valid until ${certificate.validTo}.`
  return isOverdue ? check('warn', validity, 'Renew it soon.') : check('ok', validity)
}
