import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parse, parseAllDocuments } from 'yaml'
import { run } from './process.js'
import { findTool } from './tools.js'

export const CHART = fileURLToPath(new URL('../../manifests/chart', import.meta.url))

/** The release and namespace of the manual. */
export const RELEASE = ['ingress-guard', CHART, '--namespace=ingress-guard']

/** Returns Helm's result, whatever it is. `values`, an object or YAML text, are passed as a values file. */
export async function helm(args, values?) {
  const home = mkdtempSync(join(tmpdir(), 'ingress-guard-helm-'))
  const input = typeof values === 'object' ? JSON.stringify(values) : values
  try {
    return await run(findTool('helm'), input ? [...args, '--values=-'] : args, { env: { HOME: home }, input })
  } finally {
    rmSync(home, { recursive: true, force: true })
  }
}

/** Throws if the chart refuses the values. */
export async function renderText(values = {}, release = RELEASE) {
  const { code, stdout, stderr } = await helm(['template', ...release], values)
  if (code !== 0) throw new Error(stderr)
  return stdout
}

export function objectsIn(text) {
  return parseAllDocuments(text)
    .map(document => document.toJS())
    .filter(Boolean)
}

/** The chart's objects. There is no Namespace among them. */
export async function render(values = {}, release = RELEASE) {
  return objectsIn(await renderText(values, release))
}

/** The chart's default policy. */
export function shippedPolicy() {
  return parse(readFileSync(join(CHART, 'values.yaml'), 'utf8')).policy
}
