/** Runs `check . --render --offline` in each checkout that is named, and prints the table of docs/repositories.md. */
import { basename, resolve } from 'node:path'
import { MAIN, run } from '../test/support/process.js'

// At its exit, a process knows its own processor time and that of all children that it waited for.
const PRINT_TIMES = `data:text/javascript,import { readFileSync } from 'node:fs'
process.on('exit', () => console.error(readFileSync('/proc/self/stat', 'utf8')))`.replace('\n', ';')
const TICKS_PER_SECOND = 100

console.log(
  '| Repository | Routes | Services | Denials | Warnings | Left out | Errors | Tools, s | Whole run / tools |',
)
console.log('| --- |' + ' --- |'.repeat(8))
for (const folder of process.argv.slice(2)) {
  const args = ['--import', PRINT_TIMES, MAIN, 'check', '.', '--render', '--offline', '--format', 'json']
  const { stdout, stderr, code } = await run(process.execPath, args, { cwd: folder })
  const { findings, reviewed, notReviewed } = JSON.parse(stdout)
  const [user, system, toolsUser, toolsSystem] = stderr.split(') ').at(-1).split(' ').slice(11, 15).map(Number)
  const tools = toolsUser + toolsSystem
  const routes = Object.entries<number>(reviewed).filter(([kind]) => /^Ingress$|Route$/.test(kind))
  const cells = [
    basename(resolve(folder)),
    routes.reduce((sum, [, count]) => sum + count, 0),
    reviewed.Service ?? 0,
    ...['deny', 'warn'].map(wanted => findings.filter(({ severity }) => severity === wanted).length),
    new Set(notReviewed.flatMap(({ paths }) => paths)).size,
    code === 2 ? 'yes' : 'no',
    (tools / TICKS_PER_SECOND).toFixed(1),
    tools < TICKS_PER_SECOND ? '' : ((user + system + tools) / tools).toFixed(2),
  ]
  console.log(`| ${cells.join(' | ')} |`)
}
