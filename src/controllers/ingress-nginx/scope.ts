import type { ClassBinding } from '../../model/controller.js'
import { unwatchedNamespace } from '../../model/controller-settings.js'
import { describeInstallation, installationsOf, type Diagnosis, type Installation } from '../../model/installation.js'
import { unmetRequirements, type LabelSelector } from '../../model/label-selector.js'
import { flag, isWrapped, switchFlag } from '../../model/launch.js'
import type { Ingress, Launch } from '../../model/resources.js'
import { quote } from '../../model/text.js'
import { splitList } from '../../model/values.js'
import type { ClusterView } from '../../model/view.js'
import { ID } from './settings.js'

/** Which Ingresses an installation takes. */

function flagIs(launch: Launch, name: string, byDefault: string, wanted: string): boolean | undefined {
  const { value } = flag(launch, name) ?? { value: byDefault }
  return value === undefined ? undefined : value === wanted
}

export function servesClass({ launch }: Installation, binding: ClassBinding): boolean | undefined {
  if (isWrapped(launch)) return undefined
  if (binding.via === 'none') return switchFlag(launch, 'watch-ingress-without-class', false)
  const named = flagIs(launch, 'ingress-class', 'nginx', binding.className)
  if (binding.via === 'annotation') return named
  if (!binding.ingressClass) return undefined
  const byController = flagIs(launch, 'controller-class', 'k8s.io/ingress-nginx', binding.ingressClass.controller)
  const byName = named === false ? false : switchFlag(launch, 'ingress-class-by-name', false) && named
  if (byController === true || byName === true) return true
  return byController === false && byName === false ? false : undefined
}

export function takesClassless(cluster: ClusterView): boolean {
  return installationsOf({ id: ID }, cluster).some(
    ({ launch }) => isWrapped(launch) || switchFlag(launch, 'watch-ingress-without-class', false) !== false,
  )
}

/** Equality and existence terms only. With any other, the selector is unknown. */
function plainSelector(text: string): LabelSelector | undefined {
  const matchExpressions: NonNullable<LabelSelector['matchExpressions']> = []
  for (const term of splitList(text)) {
    const [, not, key, operator, value = ''] = /^(!?)([\w./-]+)(?: ?(==?|!=) ?([\w.-]*))?$/.exec(term) ?? []
    if (!key) return undefined
    if (operator) matchExpressions.push({ key, operator: operator === '!=' ? 'NotIn' : 'In', values: [value] })
    else matchExpressions.push({ key, operator: not ? 'DoesNotExist' : 'Exists' })
  }
  return { matchExpressions }
}

export function excludes(installation: Installation, ingress: Ingress, cluster: ClusterView): Diagnosis | undefined {
  const { launch } = installation
  if (isWrapped(launch)) return undefined
  const who = describeInstallation(installation)
  const watched = flag(launch, 'watch-namespace')?.value
  const unwatched = unwatchedNamespace(installation, ingress.namespace, {
    watched: watched ? [watched] : [],
    setting: '--watch-namespace',
    chartValue: 'controller.scope.enabled: false',
    single: true,
  })
  if (unwatched) return unwatched
  const selectorText = flag(launch, 'watch-namespace-selector')?.value ?? ''
  const selector = selectorText ? plainSelector(selectorText) : undefined
  const labels = selector && cluster.namespace(ingress.namespace)?.labels
  if (labels && unmetRequirements(selector, labels).length > 0) {
    return {
      evidence: `${who} watches namespaces that match ${quote(selectorText)}, and ${ingress.namespace} does not.`,
      fix: 'Label the namespace, or change --watch-namespace-selector (chart value controller.scope.namespaceSelector).',
    }
  }
  if (!ingress.spec.defaultBackend || !switchFlag(launch, 'disable-catch-all', false)) return undefined
  return {
    evidence: `${who} skips every Ingress with a defaultBackend (--disable-catch-all), in ${ingress.namespace} too.`,
    fix: 'Remove spec.defaultBackend, or drop --disable-catch-all (chart value controller.extraArgs).',
  }
}
