import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

export const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url))

// Children get neither tap's loaders nor a way to the developer's own cluster.
const BASE_ENV = { PATH: process.env.PATH, HOME: '/nonexistent' }

/** Starts a program and collects its output. It does not outlive the test. */
export function start(command, args, { env = {}, input = '', cwd = undefined } = {}) {
  const child = spawn(command, args, { env: { ...BASE_ENV, ...env }, cwd })
  const kill = () => child.kill('SIGKILL')
  process.setMaxListeners(0).once('exit', kill)
  const running = {
    pid: child.pid,
    stdout: '',
    stderr: '',
    ended: once(child, 'close').then(([code]) => {
      process.off('exit', kill)
      return code
    }),
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal)
      return running.ended
    },
  }
  child.stdout.setEncoding('utf8').on('data', chunk => (running.stdout += chunk))
  child.stderr.setEncoding('utf8').on('data', chunk => (running.stderr += chunk))
  child.stdin.on('error', () => undefined).end(input)
  return running
}

export async function run(command, args, options?) {
  const running = start(command, args, options)
  const code = await running.ended
  return { code, stdout: running.stdout, stderr: running.stderr }
}

export function cli(args, options?) {
  return run(process.execPath, [MAIN, ...args], options)
}

/** Resolves with the first truthy result. The limit only ends a test that would hang. */
export async function eventually(what, probe, seconds = 90, pauseMs = 50) {
  const deadline = Date.now() + seconds * 1000
  let cause
  while (Date.now() < deadline) {
    try {
      const result = await probe()
      if (result) return result
    } catch (error) {
      cause = error
    }
    await sleep(pauseMs)
  }
  throw new Error(`gave up waiting for ${what}`, { cause })
}

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(servers.map(server => once(server, 'listening')))
  const ports = servers.map(server => server.address().port)
  await Promise.all(servers.map(server => once(server.close(), 'close')))
  return ports
}
