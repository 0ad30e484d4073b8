import { dump } from 'js-yaml'
import { MAIN, run } from '../../test/support/process.js'
import { figure } from '../support/report.js'
import { benchFile } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { interleaved, median } from '../support/statistics.js'
import { apps } from '../workload/apps.js'

// A start takes a tenth of a second, so it can have many more rounds.
const STARTS_PER_ROUND = 6
// These take half a minute, and the ratio is far from its target.
const GROWTH_ROUNDS = 1

function timed(args: readonly string[], status = 0) {
  return async () => {
    const started = performance.now()
    const { code, stdout, stderr } = await run(process.execPath, args)
    if (code !== status) throw new Error(`node ${args.join(' ')} ended with status ${code}: ${stderr}${stdout}`)
    return performance.now() - started
  }
}

async function compare(rounds: number, measure: string, atMost: number, turns): Promise<Row> {
  const [base, other] = Object.values(await interleaved<number>(rounds, turns)).map(median)
  return { measure, value: other / base, atMost, from: `${figure(base)} and ${figure(other)} ms` }
}

export async function commands(stage: Stage): Promise<Row[]> {
  const counts = [stage.ingresses / 5, stage.ingresses * 2]
  const asYaml = manifest => dump(manifest, { noRefs: true })
  const [few, many] = counts.map(count => stage.writeState(`state-${count}`, apps(stage.seed, count), asYaml))
  const growth = (name: string, flags: string[]) =>
    compare(GROWTH_ROUNDS, `\`${name}\` from ${counts.map(n => figure(3 * n)).join(' to ')} objects`, 12, {
      few: timed([MAIN, name, '--strict', ...flags, few]),
      many: timed([MAIN, name, '--strict', ...flags, many]),
    })
  return [
    await growth('audit', ['--state']),
    await growth('check', []),
    await compare(stage.rounds * STARTS_PER_ROUND, '`check` of one file, against `node -e 0`', 4, {
      bare: timed(['-e', '0']),
      check: timed([MAIN, 'check', benchFile('../examples/broken.yaml')], 1),
    }),
  ]
}
