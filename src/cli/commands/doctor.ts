import { Command } from 'commander'
import { recognitionOf } from '../../explain/recognition.js'
import { parsePolicy } from '../../input/policy.js'
import { Api } from '../../kube/api.js'
import { ClusterError, type ClusterChoice } from '../../kube/credentials.js'
import { checksNamed, type Check } from '../../kube/doctor/check.js'
import type { DoctorOptions } from '../../kube/doctor/index.js'
import { checkOverrides } from '../../kube/doctor/overrides.js'
import type { Catalogue } from '../../model/catalogue.js'
import { DEFAULT_POLICY, type Policy } from '../../model/policy.js'
import { counted, messageOf, printable } from '../../util/text.js'
import { clusterOptions, readCluster } from '../cluster-source.js'
import { EXIT } from '../exit.js'
import { recognitionLines } from '../formats/recognition.js'
import { formatOption } from '../options.js'

interface Options extends ClusterChoice, DoctorOptions {
  readonly format: 'text' | 'json'
}

function count(checks: readonly Check[], status: Check['status']): number {
  return checks.filter(found => found.status === status).length
}

function summaryOf(checks: readonly Check[]): string {
  const [failed, unknown] = [count(checks, 'fail'), count(checks, 'unknown')]
  if (failed > 0) return `${counted(failed, 'check')} failed.`
  return unknown > 0
    ? `Nothing failed, but ${counted(unknown, 'check')} could not be made.`
    : 'ingress-guard is working.'
}

function asText(checks: readonly Check[]): string {
  const lines = checks.flatMap(({ name, status, message, fix }) => [
    `${status.padEnd(7)} ${name.padEnd(12)} ${message}`,
    ...(fix ? [`${''.padEnd(20)} Fix: ${fix}`] : []),
  ])
  return `${[...lines, '', summaryOf(checks)].map(printable).join('\n')}\n`
}

function checkPolicy(text: string | undefined, catalogue: Catalogue): { policy: Policy; problems: Check[] } {
  const check = checksNamed('policy')
  try {
    const policy = parsePolicy('policy.yaml', text ?? '', catalogue)
    return {
      policy,
      problems: [...policy.warnings.map(warning => check('warn', warning)), ...checkOverrides(policy, Date.now())],
    }
  } catch (error) {
    // The replicas may be of another release, which knows other keys.
    return {
      policy: DEFAULT_POLICY,
      problems: [check('warn', `This release cannot read the installed policy: ${messageOf(error)}`)],
    }
  }
}

/** What the cluster shows to the user. The webhook sees the same if its rights are in order. */
async function checkControllers(api: Api, policy: Policy, catalogue: Catalogue): Promise<Check[]> {
  const check = checksNamed('controllers')
  try {
    const store = await readCluster(api, catalogue)
    store.setPolicy(policy)
    return recognitionLines(recognitionOf(store), catalogue).map(({ text, fix }) =>
      check(fix ? 'warn' : 'ok', text, fix),
    )
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error
    return [check('unknown', error.message)]
  }
}

async function doctor(options: Options, catalogue: Catalogue): Promise<number> {
  const [{ diagnose }, api] = await Promise.all([
    import('../../kube/doctor/index.js'),
    Api.connect(options, { waitsWhenBusy: true }),
  ])
  const examined = await diagnose(api, options, catalogue).catch((error: unknown) => {
    throw new ClusterError(`cannot ask ${api.server}: ${messageOf(error)}`)
  })
  const { policy, problems } = checkPolicy(examined.policy, catalogue)
  const checks = [...examined.checks, ...problems, ...(await checkControllers(api, policy, catalogue))]
  process.stdout.write(options.format === 'json' ? `${JSON.stringify({ checks }, undefined, 2)}\n` : asText(checks))
  return count(checks, 'fail') > 0 ? EXIT.findings : EXIT.clean
}

const EXAMPLES = `
Examples:
  ingress-guard doctor
  ingress-guard doctor --context staging --probe-namespace team-a`

export function doctorCommand(catalogue: Catalogue): Command {
  const command = new Command('doctor')
    .description('Check an installation: its registration, certificate and rights, and a known-bad dry run')
    .option('-n, --namespace <name>', "the webhook's namespace, if its registration names none", 'ingress-guard')
    .option('--webhook-name <name>', 'its ValidatingWebhookConfiguration', 'ingress-guard')
    .option('--probe-namespace <name>', 'where to send the dry runs', 'default')
    .addOption(formatOption())
  for (const option of clusterOptions()) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (options: Options) => {
    process.exitCode = await doctor(options, catalogue)
  })
}
