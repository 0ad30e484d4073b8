import { readdirSync } from 'node:fs'
import t from 'tap'
/** Runs test files in this process, one after the other. Loading the source takes longer than most of them run. */
export function runFiles(isWanted: (name: string) => boolean) {
  const names = readdirSync('test', { recursive: true, encoding: 'utf8' }).filter(name => name.endsWith('.test.ts'))
  const wanted = names.map(name => name.replaceAll('\\', '/')).filter(isWanted)
  t.setTimeout(3_600_000)
  const loaded = (async () => {
    for (const name of wanted.sort()) await import(`../${name}`)
  })()
  // The root test would end as soon as it is idle, which it is while a file loads.
  void t.test('the files load', async () => {
    await loaded
  })
}

/** Only `npm run test:full` runs these. They install, pack or start further programs, or wait for long. */
export const SLOW = [
  'bulk',
  'callers',
  'chart',
  'chart-upgrade',
  'cost',
  'custom-rules',
  'deletions',
  'diff-traefik',
  'gateway-listeners',
  'gateway-races',
  'gateway-serving',
  'gateway-traefik',
  'install',
  'kubeconfig',
  'lost-rights',
  'monitoring',
  'parity',
  'races',
  'reservations',
  'rollout',
  'rollout-story',
  'route-kinds',
  'secrets',
  'soak',
  'third-kind',
  'traefik',
  'upgrade',
]
  .map(name => `e2e/${name}.test.ts`)
  .concat('accuracy/reports.test.ts', 'package/package.test.ts', 'page/browser.test.ts')
