import { statSync } from 'node:fs'
import { launchBrowser, openPage } from '../../test/support/browser.js'
import { MAIN, run } from '../../test/support/process.js'
import { figure } from '../support/report.js'
import type { Row, Stage } from '../support/stage.js'
import { median } from '../support/statistics.js'
import { apps } from '../workload/apps.js'
import { ON_ONE_HOST, onOneHost } from '../workload/crowds.js'

// An app of the workload has 1.7 paths.
const PATHS_PER_APP = 1.7
const TYPED = ['a', 'ap', 'app-1', 'app-12', 'team-3', '', 'https://app-1.team-0.example.com/api/x', '']

async function secondsOf(args: string[]): Promise<[number, string]> {
  const started = performance.now()
  const { code, stderr } = await run(process.execPath, [MAIN, ...args])
  if (code > 1) throw new Error(stderr)
  return [(performance.now() - started) / 1000, stderr]
}

/** Until the frame after the next, so that layout and paint count. */
const PAINTED = 'new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))'

export async function map(stage: Stage): Promise<Row[]> {
  const spread = apps(stage.seed, Math.ceil((stage.ingresses * 0.8) / PATHS_PER_APP))
  const state = stage.writeState('map', [...spread, ...onOneHost(stage.seed, 'nginx')])
  const file = stage.write('map.html', '')
  const [audit] = await secondsOf(['audit', '--state', state])
  const [drawn, said] = await secondsOf(['map', '--state', state, '--out', file])

  const browser = await launchBrowser()
  stage.teardown(() => browser.close())
  const [opened, searched] = [[], []]
  for (let round = 0; round < stage.rounds; round++) {
    const { page, problems } = await openPage(browser, file)
    opened.push(await page.evaluate(PAINTED))
    for (const text of TYPED) {
      searched.push(
        await page.evaluate(`(async () => {
          const [search, started] = [document.getElementById('search'), performance.now()]
          search.value = ${JSON.stringify(text)}
          search.dispatchEvent(new Event('input'))
          return (await ${PAINTED}) - started
        })()`),
      )
    }
    if (problems.length > 0) throw new Error(problems.join('\n'))
    await page.close()
  }
  const slowest = (times: number[]) => `the slowest took ${figure(Math.max(...times))} ms`
  const routes = `${/\d+ routes/.exec(said)[0]}, ${figure(ON_ONE_HOST)} of them on one host`
  return [
    {
      measure: '`map`, against `audit`',
      value: drawn / audit,
      atMost: 2,
      from: `${figure(audit)} and ${figure(drawn)} s`,
    },
    { measure: 'The file', value: statSync(file).size / 1e6, unit: ' MB', atMost: 10, from: routes },
    { measure: 'Opening the page', value: median(opened), unit: ' ms', atMost: 2000, from: slowest(opened) },
    {
      measure: 'A search, until it is painted',
      value: median(searched),
      unit: ' ms',
      atMost: 200,
      from: slowest(searched),
    },
  ]
}
