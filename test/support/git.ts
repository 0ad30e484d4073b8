import { execFileSync } from 'node:child_process'

const AUTHOR = ['-c', 'user.name=a', '-c', 'user.email=a@example.com']

/** Without the developer's own settings. */
export function gitIn(cwd, ...args) {
  const env = { PATH: process.env.PATH, HOME: '/nonexistent' }
  return execFileSync('git', [...AUTHOR, ...args], { cwd, env, stdio: 'pipe', encoding: 'utf8' }).trim()
}
