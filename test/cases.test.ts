import t from 'tap'
import { ACCEPTED, readCases } from './support/cases.js'
import { check } from './support/review.js'
import { webhookOver } from './support/webhook.js'

async function throughWebhook({ state, object, stored }) {
  const { allowed, status, warnings = [] } = await webhookOver(state).admit(object, stored)
  const verdict = !allowed ? 'deny' : warnings.length > 0 ? 'warn' : 'allow'
  return { verdict, said: [status?.message, ...warnings].join('\n') }
}

function throughCheck({ state, object }) {
  const findings = check([object], state).filter(({ severity }) => severity !== 'info')
  return {
    verdict: findings[0]?.severity ?? 'allow',
    said: findings.map(({ message, fix }) => `${message} ${fix}`).join('\n'),
  }
}

for (const sample of readCases()) {
  t.test(sample.name, async t => {
    const results = { webhook: await throughWebhook(sample), check: throughCheck(sample) }
    for (const [way, { verdict, said }] of Object.entries(results)) {
      t.ok(ACCEPTED[sample.expect].includes(verdict), `${way}: wants ${sample.expect}`, { verdict, said })
      for (const text of sample.mentions) t.ok(said.includes(text), `${way}: mentions ${text}`, { said })
    }
    t.equal(results.check.verdict, results.webhook.verdict, 'both agree')
  })
}
