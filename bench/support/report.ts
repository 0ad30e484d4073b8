import { execFileSync } from 'node:child_process'
import { availableParallelism, cpus, totalmem } from 'node:os'
import { findTool } from '../../test/support/tools.js'
import type { Row } from './stage.js'

/** Three digits: no measurement here is good for more. */
export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 })
}

export function describeMachine(): string {
  const opa = findTool('opa') && /Version: (\S+)/.exec(execFileSync(findTool('opa'), ['version'], { encoding: 'utf8' }))
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`
  return `${hardware}, Node ${process.versions.node}${opa ? `, OPA ${opa[1]}` : ''}`
}

export const TABLE_HEAD = '| Measure | Target | Measured | From |\n| --- | --- | --- | --- |'

export function lineOf({ measure, value, unit = '×', atLeast, atMost, from }: Row): string {
  const bound = atLeast ?? atMost
  const target = bound === undefined ? '' : `at ${atLeast === undefined ? 'most' : 'least'} ${bound}${unit}`
  const isMissed = value < (atLeast ?? -Infinity) || value > (atMost ?? Infinity)
  return `| ${measure} | ${target} | ${figure(value)}${unit}${isMissed ? ', **missed**' : ''} | ${from} |`
}
