import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { run } from './process.js'

export const action = parse(readFileSync('action.yml', 'utf8'))

/** The Action's last step, as a runner would start it. `home` stands for the Action's own build. */
export function runAction(inputs, { home, cwd, eventBase = '', env = {} }) {
  const step = action.runs.steps.at(-1)
  const valueOf = expression => {
    const name = /inputs\.(\S+)/.exec(expression)?.[1]
    if (name) return inputs[name] ?? action.inputs[name].default
    return expression.includes('action_path') ? home : eventBase
  }
  const variables = Object.fromEntries(Object.entries(step.env).map(([key, value]) => [key, valueOf(value)]))
  return run('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
    cwd,
    env: { ...variables, ...env },
  })
}
