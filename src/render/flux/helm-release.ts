import { createHash } from 'node:crypto'
import { z } from 'zod'
import { appName, flag, list, malformed, mapping, parse, RENDER_BY_HAND, text, Unbuildable } from '../declaration.js'
import { parseYaml } from '../declared-files.js'
import type { DeployContext, Deployed } from '../deployer.js'
import type { App, Values } from '../sources.js'
import { chartOf, helmChartSpec, referredChart } from './chart.js'
import { commonSpec, destinationOf, sourceReference, withCommonMetadata } from './common.js'
import { dataReference, isEncrypted, storedData } from './stored-data.js'

const valuesReference = dataReference.extend({ valuesKey: text, targetPath: text, literal: flag })

const helmReleaseSpec = commonSpec.extend({
  chart: z.object({ spec: helmChartSpec }).nullish(),
  chartRef: sourceReference.nullish(),
  releaseName: text,
  values: mapping.nullish(),
  valuesFrom: list(valuesReference),
  postRenderers: list(z.unknown()),
})

const MAX_RELEASE_NAME = 53

function shortened(name: string): string {
  if (name.length <= MAX_RELEASE_NAME) return name
  return `${name.slice(0, 40)}-${createHash('sha256').update(name).digest('hex').slice(0, 12)}`
}

function hiddenValues(): Unbuildable {
  return new Unbuildable(
    `A HelmRelease has values that are encrypted or not in the repository, and is not built without them. ${RENDER_BY_HAND}`,
  )
}

function valuesOf(reference: z.infer<typeof valuesReference>, namespace: string, context: DeployContext): Values[] {
  const { kind, name, valuesKey = 'values.yaml', targetPath, literal, optional } = reference
  const stored = storedData(context, namespace, reference)
  const isAbsent = !stored || (stored.isComplete && !stored.values.has(valuesKey))
  if (isAbsent && optional) return []
  const content = stored?.values.get(valuesKey)
  if (content === undefined) throw hiddenValues()
  if (targetPath === undefined) {
    const place = `${valuesKey} of ${kind} ${name}`
    return [{ data: parse(mapping, parseYaml(place, content) ?? {}, place) }]
  }
  if (literal) return [{ set: targetPath, value: content.replace(/[\\,{]/g, '\\$&'), as: 'string' }]
  if (/^(['"]).*\1$/s.test(content))
    return [{ set: targetPath, value: content.replace(/^['"]+|['"]+$/g, ''), as: 'string' }]
  return [{ set: targetPath, value: content, as: 'guessed' }]
}

export function readHelmRelease(object: Deployed, context: DeployContext): App {
  const { name, namespace } = object
  const spec = parse(helmReleaseSpec, object.value['spec'], 'spec')
  if (spec.postRenderers.length > 0)
    throw new Unbuildable(`A HelmRelease has postRenderers, which are never run. ${RENDER_BY_HAND}`)
  if (isEncrypted(JSON.stringify(spec.values ?? {}))) throw hiddenValues()
  const packed = spec.chartRef
    ? referredChart(spec.chartRef, namespace, context)
    : spec.chart && chartOf(spec.chart.spec, namespace, context)
  if (!packed) throw malformed('spec.chart', 'it is missing, and so is spec.chartRef')
  const values = [
    ...packed.values,
    ...spec.valuesFrom.flatMap(reference => valuesOf(reference, namespace, context)),
    ...(spec.values ? [{ data: spec.values }] : []),
  ]
  const release = shortened(spec.releaseName ?? (spec.targetNamespace ? `${spec.targetNamespace}-${name}` : name))
  const target = spec.targetNamespace ?? namespace
  return {
    name: appName(object),
    sources: [{ type: 'chart', chart: packed.chart, release, namespace: target, values }],
    namespace: target,
    destination: destinationOf(spec, namespace),
    postBuild: ({ value, locate }) => ({ value: withCommonMetadata(value, spec), locate }),
  }
}
