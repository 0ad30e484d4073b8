import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { PolicyFile } from '../../src/server/policy-file.js'
import { webhookOver } from '../support/webhook.js'

t.test('following the policy file', async t => {
  const file = join(t.testdir({ 'policy.yaml': 'mode: audit' }), 'policy.yaml')
  const { store, log, logged, metrics } = webhookOver([])
  const policyFile = new PolicyFile(file, store, { log, metrics })
  await policyFile.start()
  policyFile.stop()
  const after = async (change, polls = 3) => {
    change()
    for (let poll = 0; poll < polls; poll++) await policyFile.poll()
    return [store.policy.mode, (await metrics.policyValid.get()).values[0].value]
  }

  t.strictSame(await after(() => writeFileSync(file, ''), 1), ['audit', 1], 'a file caught half written is not taken')
  t.strictSame(await after(() => writeFileSync(file, 'mode: warn')), ['warn', 1])
  t.strictSame(await after(() => writeFileSync(file, 'mode: enforec')), ['warn', 0], 'a bad edit')
  t.strictSame(await after(() => rmSync(file)), ['warn', 0], 'a missing file')
  t.strictSame(await after(() => writeFileSync(file, 'mode: warn')), ['warn', 1], 'mended')
  const errors = logged.filter(({ msg }) => msg === 'keeping the last good policy').map(({ cause }) => cause)
  t.equal(errors.length, 2, 'each is logged once')
  t.match(errors, [/policy.yaml:1: .*Did you mean "enforce"/, /no such file/])
})
