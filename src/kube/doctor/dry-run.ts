import { randomBytes } from 'node:crypto'
import { apiVersionOf, nameOfKind, type ReviewedKind } from '../../model/kind.js'
import { DOCTOR_PROBE } from '../../toolkit/ownership.js'
import { clip } from '../../util/text.js'
import { ApiError, type Api } from '../api.js'
import type { Webhook } from '../registration.js'
import { pathOf } from '../watch-specs.js'
import { checksNamed, type Check } from './check.js'
import type { Installed } from './installed.js'
import { reviewsNamespace } from './registration.js'

const check = checksNamed('dry run')

const PRESENT_CERTIFICATE =
  'Give every API server a client certificate from the CA in --client-ca-file, through its AdmissionConfiguration, or drop that flag.'

async function send(
  api: Api,
  kind: ReviewedKind,
  namespace: string,
  token: string,
): Promise<{ warnings: string; refusal?: string }> {
  const path = pathOf({ type: kind, namespace })
  const probe = kind.probe(`${namespace}/ingress-guard-doctor-${token}`, { [DOCTOR_PROBE]: token })
  try {
    const response = await api.open({
      method: 'POST',
      path,
      query: { dryRun: 'All' },
      body: { ...probe, apiVersion: apiVersionOf(kind) },
    })
    return { warnings: response.resume().headers.warning ?? '' }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    return { warnings: error.warnings, refusal: error.message }
  }
}

function failedCall(kind: ReviewedKind, refusal: string): Check {
  const cause = clip(refusal.slice(refusal.indexOf('failed calling webhook')), 400)
  const failing = `Writes of ${nameOfKind(kind)} objects are failing: ${cause}`
  if (refusal.includes('--client-ca-file')) return check('fail', failing, PRESENT_CERTIFICATE)
  const fix = /x509|certificate/.test(refusal)
    ? 'The API server does not trust the certificate: mend the caBundle.'
    : 'Nothing answers. If the pods are ready, a firewall or a NetworkPolicy keeps the API server from their port.'
  return check('fail', failing, fix)
}

/** Under `failurePolicy: Ignore` a dead webhook looks healthy, so only its own answer counts. */
export async function checkDryRun(
  api: Api,
  kind: ReviewedKind,
  webhook: Webhook,
  namespace: string,
  installed: Installed | undefined,
): Promise<Check> {
  const token = randomBytes(4).toString('hex')
  const { warnings, refusal } = await send(api, kind, namespace, token)
  const mode = new RegExp(`\\[doctor\\] ${token} mode (\\w+)`).exec(warnings)?.[1]
  if (mode) {
    const denied = refusal?.includes(`"${webhook.name}" denied`)
    const onFault = denied
      ? `denied a known-bad ${nameOfKind(kind)}`
      : `let a known-bad ${nameOfKind(kind)} through, as its policy says`
    const verdict = kind.probeIsFaulty ? onFault : `reviewed a ${nameOfKind(kind)}`
    return check('ok', `The webhook ${verdict} (mode ${mode} in namespace ${namespace}).`)
  }
  if (refusal?.includes(`failed calling webhook "${webhook.name}"`)) return failedCall(kind, refusal)
  const elsewhere = 'Choose another namespace with --probe-namespace.'
  if (refusal)
    return check(
      'unknown',
      `The ${nameOfKind(kind)} was refused before the webhook saw it: ${clip(refusal, 300)}`,
      elsewhere,
    )
  if (!reviewsNamespace(webhook, namespace))
    return check('unknown', `${webhook.name} may not review namespace ${namespace}.`, elsewhere)
  const skipped = 'The call was skipped. Check whether break-glass is engaged, and the matchConditions.'
  const ignored =
    'failurePolicy Ignore hides a failed call. Mend what fails above; else check break-glass, firewalls and NetworkPolicies.'
  const refused = installed?.checksCallers ? ` If the webhook logs "refused a caller": ${PRESENT_CERTIFICATE}` : ''
  return check(
    'fail',
    `The ${nameOfKind(kind)} passed without a review, so nothing is being enforced.`,
    webhook.failurePolicy === 'Ignore' ? ignored + refused : skipped,
  )
}
