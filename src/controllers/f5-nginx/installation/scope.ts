import type { NamedClass } from '../../../model/controller.js'
import type { Diagnosis, Installation } from '../../../model/installation.js'
import type { CommandLine, ConfigMap, Container, Ingress, Workload } from '../../../model/records.js'
import type { ClusterView } from '../../../model/view.js'
import { splitList } from '../../../toolkit/annotations/values.js'
import { flag, imageIs, isWrapped } from '../../../toolkit/installation/command-line.js'
import { describeInstallation } from '../../../toolkit/installation/installations.js'
import { unwatchedNamespace } from '../../../toolkit/installation/settings.js'
import { unmetRequirements, type LabelSelector } from '../../../toolkit/label-selector.js'
import { quote } from '../../../util/text.js'
import { SPEC_CONTROLLER } from '../examples.js'

export function runsIn(container: Container): boolean {
  if (imageIs(container, 'nginx/nginx-ingress', 'nginx-plus-ingress')) return true
  // Builds with a WAF, marketplaces and mirrors have other names. No other controller has this flag.
  return container.commandLine?.args.some(argument => /^--?nginx-configmaps(?:=|$)/.test(argument)) === true
}

/** Nothing, where the value cannot be seen. */
export function flagValue(commandLine: CommandLine, name: string, byDefault = ''): string | undefined {
  return isWrapped(commandLine) ? undefined : (flag(commandLine, name) ?? { value: byDefault }).value
}

export function servesClass(
  { commandLine }: Installation,
  { className }: Pick<NamedClass, 'className'>,
): boolean | undefined {
  const served = flagValue(commandLine, 'ingress-class', 'nginx')
  return served === undefined ? undefined : served === className
}

/** It does not start if its IngressClass has another controller string. */
export function namesClass(installation: Installation, named: NamedClass): boolean | undefined {
  return named.ingressClass && named.ingressClass.controller !== SPEC_CONTROLLER
    ? false
    : servesClass(installation, named)
}

/** Only the terms `key` and `key=value`. Leaving the others out can only select more. */
function selectorOf(text: string): LabelSelector {
  const terms = text.includes('(') ? [] : splitList(text)
  return {
    matchExpressions: terms.flatMap(term => {
      const [, key, value] = /^([\w./-]+)(?:==?([\w.-]*))?$/.exec(term) ?? []
      return key ? { key, operator: value === undefined ? 'Exists' : 'In', values: [value ?? ''] } : []
    }),
  }
}

export function excludes(
  installation: Installation,
  { namespace }: Pick<Ingress, 'namespace'>,
  cluster: ClusterView,
): Diagnosis | undefined {
  const who = describeInstallation(installation)
  const unwatched = unwatchedNamespace(installation, namespace, {
    watched: splitList(flagValue(installation.commandLine, 'watch-namespace') ?? ''),
    setting: '-watch-namespace',
    chartValue: 'controller.watchNamespace',
  })
  if (unwatched) return unwatched
  const selector = flagValue(installation.commandLine, 'watch-namespace-label')
  const labels = cluster.namespace(namespace)?.labels
  if (!selector || !labels) return undefined
  const withName = new Map([...labels, ['kubernetes.io/metadata.name', namespace]])
  if (unmetRequirements(selectorOf(selector), withName).length === 0) return undefined
  return {
    evidence: `${who} watches only namespaces labelled ${quote(selector)}, and ${namespace} is not.`,
    fix: 'Label the namespace, or change -watch-namespace-label (chart value controller.watchNamespaceLabel).',
  }
}

/** `namespace/name`; empty without the flag. */
export function configMapKey({ namespace }: Workload, commandLine: CommandLine): string | undefined {
  // The stock manifests take this variable from the Pod.
  const env = new Map(commandLine.env).set('POD_NAMESPACE', commandLine.env.get('POD_NAMESPACE') ?? namespace)
  return flagValue({ ...commandLine, env }, 'nginx-configmaps')
}

export function* configMapsOf(workload: Workload): Iterable<string> {
  for (const container of workload.containers) {
    const key = container.commandLine && runsIn(container) && configMapKey(workload, container.commandLine)
    if (key) yield key
  }
}

export function configMapOf({ workload, commandLine }: Installation, cluster: ClusterView): ConfigMap | undefined {
  const [namespace, name] = configMapKey(workload, commandLine)?.split('/') ?? []
  return namespace && name ? cluster.configMap(namespace, name) : undefined
}
