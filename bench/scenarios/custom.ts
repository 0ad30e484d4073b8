import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { contest, SAMPLES } from '../support/contest.js'
import { figure } from '../support/report.js'
import { benchFile, startGuard } from '../support/servers.js'
import type { Row, Stage } from '../support/stage.js'
import { apps } from '../workload/apps.js'
import { EVERYDAY, samples } from '../workload/reviews.js'

/** Rules that all apply to every Ingress of the workload, and hold. */
const EXPRESSIONS = [
  '"app.kubernetes.io/name" in object.metadata.labels',
  'object.metadata.labels["app.kubernetes.io/managed-by"] in ["Helm", "Flux", "Argo"]',
  'object.metadata.name.matches("^[a-z][a-z0-9-]*$")',
  '!object.metadata.annotations.exists(key, key.endsWith("/server-snippet"))',
  'controller != "gke" || !internetFacing',
  'routes.all(r, r.host.endsWith(".example.com"))',
  'routes.all(r, r.tls || r.path != "/login")',
  'routes.all(r, r.backends.all(b, b.namespace == object.metadata.namespace))',
  'has(object.spec.ingressClassName) && !has(object.spec.defaultBackend)',
  'object.spec.rules.all(r, r.http.paths.all(p, p.pathType != "ImplementationSpecific"))',
]

export async function custom(stage: Stage): Promise<Row[]> {
  const stored = apps(stage.seed, stage.ingresses / 10)
  const [state, reviews] = [stage.writeState('state', stored), samples(stage.seed, SAMPLES, stored, EVERYDAY)]
  const entrant = async (name: string, customRules: object[]) => {
    const policy = stage.write(`${name}.yaml`, JSON.stringify({ customRules }))
    return [await startGuard(stage, [`--state=${state}`, `--policy=${policy}`]), reviews] as const
  }
  const examples = parse(readFileSync(benchFile('../examples/policy-custom-rules.yaml'), 'utf8')).customRules
  const { none, ...others } = await contest(stage, {
    none: await entrant('none', []),
    // The workload breaks some of them, and a warning would count as a wrong verdict.
    'the ten examples': await entrant(
      'examples',
      examples.map(rule => ({ ...rule, expression: `(${rule.expression}) || true` })),
    ),
    'ten rules that all read each Ingress': await entrant(
      'busy',
      EXPRESSIONS.map((expression, number) => ({ id: `own-${number}`, kinds: ['Ingress'], expression, message: '-' })),
    ),
  })
  return Object.entries(others).map(([name, { cpuMicros }]) => ({
    measure: `Cost of a review with ${name}, against no custom rule`,
    value: cpuMicros / none.cpuMicros,
    atMost: 1.25,
    from: `${figure(cpuMicros)} and ${figure(none.cpuMicros)} µs of CPU`,
  }))
}
