import { readdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { parse } from 'yaml'
import { run } from './process.js'
import { findTool } from './tools.js'

const FOLDER = '.github/workflows'

export const workflows = readdirSync(FOLDER).map(name => {
  const path = join(FOLDER, name)
  return { path, ...parse(readFileSync(path, 'utf8')) }
})

export const steps = workflows.flatMap(({ jobs }) => Object.values(jobs)).flatMap(job => job.steps ?? [])

/** The step with this id, as a runner would start it. */
export function runStep(id, { cwd, env }) {
  const helm = findTool('helm')
  const PATH = [...(helm ? [dirname(helm)] : []), process.env.PATH].join(delimiter)
  const script = steps.find(step => step.id === id).run
  return run('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', script], { cwd, env: { PATH, ...env } })
}
