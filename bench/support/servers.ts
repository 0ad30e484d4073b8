import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { openSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { eventually, freePorts, MAIN } from '../../test/support/process.js'
import { findTool } from '../../test/support/tools.js'
import { openConnection, type Target } from './connection.js'
import type { Stage } from './stage.js'
import { allowsAll, deniesDuplicates, knowsAllRules, type Judge } from './verdicts.js'

export interface Server extends Target {
  readonly pid: number
  readonly judge: Judge
}

const START_SECONDS = 600

export function benchFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url))
}

export function urlOf({ port }: Target): string {
  return `https://127.0.0.1:${port}`
}

/** Its log goes to a file, as a container's does. */
export async function startServer(stage: Stage, command: string, argsFor: (port: number) => string[]) {
  const [port] = await freePorts(1)
  const logFile = stage.write(`${port}.log`, '')
  // The limit on malloc's heaps is that of the image.
  const env = { PATH: process.env.PATH, HOME: '/nonexistent', MALLOC_ARENA_MAX: '2' }
  const output = openSync(logFile, 'a')
  const child = spawn(command, argsFor(port), { env, stdio: ['ignore', output, output] })
  const ended = once(child, 'close')
  const stop = (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), ended)
  process.setMaxListeners(0).once('exit', () => stop())
  stage.teardown(stop)
  const ca = readFileSync(stage.tls.certFile)
  const server = { port, path: '/validate?timeout=5s', ca, pid: child.pid, logFile, stop }
  const listens = async () => child.exitCode !== null || ((await openConnection(server)).close(), true)
  await eventually(`${command} to listen`, listens, START_SECONDS, 200)
  if (child.exitCode !== null) throw new Error(`${command} ended: ${readFileSync(logFile, 'utf8')}`)
  return server
}

export async function startFloor(stage: Stage): Promise<Server> {
  const { certFile, keyFile } = stage.tls
  const argsFor = port => [benchFile('rivals/floor.js'), String(port), certFile, keyFile]
  return { ...(await startServer(stage, process.execPath, argsFor)), judge: allowsAll }
}

/** Without its request log. */
export async function startOpa(
  stage: Stage,
  policy: 'scanning' | 'indexed',
  data: unknown,
  flags: string[] = [],
): Promise<Server> {
  const server = await startServer(stage, findTool('opa'), port => [
    'run',
    '--server',
    `--addr=https://127.0.0.1:${port}`,
    `--tls-cert-file=${stage.tls.certFile}`,
    `--tls-private-key-file=${stage.tls.keyFile}`,
    '--skip-version-check',
    '--log-level=error',
    ...flags,
    benchFile('rivals/reply.rego'),
    benchFile(`rivals/${policy}.rego`),
    stage.write(`${policy}.json`, JSON.stringify(data)),
  ])
  return { ...server, path: '/v0/data/guard/reply', judge: deniesDuplicates }
}

/** The built `serve` with its defaults. Resolves once it is ready. */
export async function startReplica(stage: Stage, source: string | string[], nodeFlags: string[] = [], main = MAIN) {
  const [opsPort] = await freePorts(1)
  const server = await startServer(stage, process.execPath, port => [
    // As in the image.
    '--max-semi-space-size=8',
    ...nodeFlags,
    main,
    'serve',
    '--host=127.0.0.1',
    `--port=${port}`,
    `--ops-port=${opsPort}`,
    `--tls-cert-file=${stage.tls.certFile}`,
    `--tls-key-file=${stage.tls.keyFile}`,
    ...[source].flat(),
  ])
  /** The sum of the series that start with this text. */
  const metric = async (series: string) => {
    const lines = (await (await fetch(`http://127.0.0.1:${opsPort}/metrics`)).text()).split('\n')
    return lines.filter(line => line.startsWith(series)).reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0)
  }
  const isReady = async () => (await fetch(`http://127.0.0.1:${opsPort}/readyz`)).ok
  await eventually('serve to be ready', isReady, START_SECONDS, 200)
  return { ...server, judge: knowsAllRules, metric }
}

/** The only replica, or the first. Resolves once it has finished its first background audit too. */
export async function startGuard(...options: Parameters<typeof startReplica>) {
  const guard = await startReplica(...options)
  await eventually('the first audit', () => guard.metric('ingress_guard_audit_timestamp_seconds'), START_SECONDS, 500)
  return guard
}
