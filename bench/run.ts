import { fork } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import { installMissingTools, whyMissing } from '../test/support/tools.js'
import { background } from './scenarios/background.js'
import { builds } from './scenarios/builds.js'
import { bulk } from './scenarios/bulk.js'
import { cluster } from './scenarios/cluster.js'
import { commands } from './scenarios/commands.js'
import { costly } from './scenarios/costly.js'
import { crowds } from './scenarios/crowds.js'
import { custom } from './scenarios/custom.js'
import { faults } from './scenarios/faults.js'
import { map } from './scenarios/map.js'
import { profile } from './scenarios/profile.js'
import { routes } from './scenarios/routes.js'
import { size } from './scenarios/size.js'
import { sync } from './scenarios/sync.js'
import { throughput } from './scenarios/throughput.js'
import { describeMachine, figure, lineOf, TABLE_HEAD } from './support/report.js'
import { openStage } from './support/stage.js'

const CONTROL_PLANE = ['etcd', 'kube-apiserver', 'kubectl']
const SCENARIOS = {
  throughput: { measure: throughput, tools: ['opa'] },
  profile: { measure: profile, tools: [] },
  size: { measure: size, tools: [] },
  costly: { measure: costly, tools: [] },
  crowds: { measure: crowds, tools: [] },
  routes: { measure: routes, tools: [] },
  custom: { measure: custom, tools: [] },
  cluster: { measure: cluster, tools: CONTROL_PLANE },
  faults: { measure: faults, tools: CONTROL_PLANE },
  sync: { measure: sync, tools: CONTROL_PLANE },
  bulk: { measure: bulk, tools: CONTROL_PLANE },
  background: { measure: background, tools: CONTROL_PLANE },
  commands: { measure: commands, tools: [] },
  map: { measure: map, tools: [] },
  builds: { measure: builds, tools: CONTROL_PLANE },
}
const FULL = { ingresses: 10_000, rounds: 7, roundSeconds: 2, churnMinutes: 5 }
const QUICK = { ingresses: 1000, rounds: 3, roundSeconds: 0.5, churnMinutes: 0.5 }
// For one scenario, apart from its churn.
const LIMIT_MINUTES = 15

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
  return Number(text)
}

const program = new Command('npm run bench --')
  .description('Measures the built ingress-guard beside OPA and a bare Node server, on loopback.')
  .addArgument(new Argument('[scenario...]', 'all, if none is named').choices(Object.keys(SCENARIOS)))
  .option('--seed <number>', 'decides the cluster and the reviews', wholeNumber, 1)
  .option('--quick', 'a tenth of the objects and short rounds: a trial, not a result')
  .option('--ingresses <number>', 'the size of the ordinary cluster', wholeNumber)
  .option('--churn-minutes <number>', 'how long memory is watched under churn', wholeNumber)
  .option('--other <main.js>', 'another build, which the scenario "builds" compares with this one', path =>
    resolve(path),
  )
  .addOption(new Option('--child <scenario>').hideHelp())
  .parse()
const { quick, child, ...chosen } = program.opts()
const names =
  program.args.length > 0 ? program.args : Object.keys(SCENARIOS).filter(name => name !== 'builds' || chosen.other)
if (names.includes('builds') && !chosen.other) program.error('The scenario "builds" needs --other.')

if (process.platform !== 'linux') program.error('The benchmark reads /proc, so it needs Linux.')
const tools = names.flatMap(name => SCENARIOS[name].tools)
installMissingTools(tools)
if (whyMissing(tools)) program.error(whyMissing(tools))
// Exiting, unlike dying of a signal, ends the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

async function measure(name: string): Promise<void> {
  const stage = await openStage({ seed: chosen.seed, ...(quick ? QUICK : FULL), ...chosen })
  const limit = LIMIT_MINUTES + stage.churnMinutes
  setTimeout(() => program.error(`${name} took more than ${limit} minutes.`), limit * 60_000)
  try {
    for await (const row of await SCENARIOS[name].measure(stage)) console.log(lineOf(row))
  } catch (error) {
    console.error(error)
    process.exitCode = 1
  }
  await stage.close()
  process.exit()
}

/** Each in a process of its own, so that neither its failure nor its heap reaches the next. */
async function measureAll(): Promise<void> {
  console.log(`${describeMachine()}; seed ${chosen.seed}${quick ? '; quick' : ''}\n\n${TABLE_HEAD}`)
  const minutesSince = (time: number) => figure((performance.now() - time) / 60_000)
  for (const name of names) {
    const started = performance.now()
    const running = fork(process.argv[1], [...process.argv.slice(2), `--child=${name}`])
    process.once('exit', () => running.kill())
    const [code] = await once(running, 'exit')
    if (code !== 0) process.exitCode = 1
    console.error(`${name} ${code === 0 ? 'took' : 'FAILED after'} ${minutesSince(started)} minutes`)
  }
  console.error(`All took ${minutesSince(0)} minutes`)
}

process.setMaxListeners(0)
await (child ? measure(child) : measureAll())
