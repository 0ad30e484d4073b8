import { isIP } from 'node:net'
import type { BoundIngress } from '../../model/controller.js'
import type { Unmodelled } from '../../model/controls.js'
import type { HealthCheck, Reason, SecretReference } from '../../model/hops.js'
import type { BindingFlags, Installation } from '../../model/installation.js'
import type { CommandLine, Container, PortRef, Workload } from '../../model/records.js'
import type { Metadata, StringMap } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { mapDefined } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { cidr } from '../annotations/values.js'
import { replaceWhole } from '../hops/rewrites.js'
import { flag, isWrapped } from '../installation/command-line.js'
import { installationsServing } from '../installation/installations.js'

/** Both HAProxy controllers read a setting from the Service, then the Ingress, then the ConfigMap in `--configmap`. */

declare module '../../model/installation.js' {
  interface BindingFlags {
    /** The prefixes under which it reads its annotations, where they are not the stock ones. */
    readonly annotationPrefixes?: readonly string[] | 'any'
  }
}

export const NEUTRAL_PREFIX = 'ingress.kubernetes.io/'

export interface Setting {
  readonly key: string
  readonly name: string
  readonly text: string
  readonly field: string
}

/** An object's annotations by the rest of their keys. An earlier prefix wins. */
export function settingsUnder(
  { annotations }: Metadata,
  stock: readonly string[],
  flags: BindingFlags | undefined,
): ReadonlyMap<string, Setting> {
  const given = flags?.annotationPrefixes ?? stock
  const settings = new Map<string, Setting>()
  for (const prefix of given === 'any' ? [...stock, ''] : given) {
    for (const [key, text] of annotations) {
      const name = key.slice(key.indexOf('/') + 1)
      if (key.startsWith(prefix) && !settings.has(name))
        settings.set(name, { key, name, text, field: annotationField(key) })
    }
  }
  return settings
}

export function isAddressOrRange(text: string): boolean {
  return (isIP(text) !== 0 && !text.includes('%')) || cidr.parse(text).ok
}

export function configMapsOf(workload: Workload, runsIn: (container: Container) => boolean): string[] {
  return mapDefined(
    workload.containers.filter(runsIn),
    ({ commandLine }) => commandLine && flag(commandLine, 'configmap')?.value,
  )
}

/** Empty where it is not given. Undefined where it cannot be seen. */
export function flagText(commandLine: CommandLine, name: string, byDefault = ''): string | undefined {
  return isWrapped(commandLine) ? undefined : (flag(commandLine, name) ?? { value: byDefault }).value
}

/** Undefined where it cannot be seen. */
export function configOf({ commandLine }: Installation, cluster: ClusterView): StringMap | undefined {
  const key = flagText(commandLine, 'configmap')
  if (key === '') return new Map()
  const [namespace, name] = key?.split('/') ?? []
  return namespace && name ? cluster.configMap(namespace, name)?.data : undefined
}

/** What a visible ConfigMap sets for all the Ingresses of an installation that may serve this one. */
export function configured(bound: BoundIngress, name: string, cluster: ClusterView): string | undefined {
  return mapDefined(installationsServing(bound, cluster), found => configOf(found, cluster)?.get(name))[0]
}

/** A setting from wherever it is given. */
export interface Effective extends Reason {
  readonly text: string | undefined
}

export interface Sources {
  readonly bound: BoundIngress
  readonly prefix: string
  readonly ofIngress: ReadonlyMap<string, Setting>
  readonly ofService?: ReadonlyMap<string, Setting> | undefined
}

export function effective(
  { bound, prefix, ofIngress, ofService }: Sources,
  name: string,
  cluster: ClusterView,
): Effective {
  const [onService, own] = [ofService?.get(name), ofIngress.get(name)]
  const field = own?.field ?? annotationField(prefix + name)
  const text = (onService ?? own)?.text ?? configured(bound, name, cluster)
  const where = onService ? ' on the Service' : own ? '' : " in the controller's ConfigMap"
  return { text, field, because: text === undefined ? `${name} is not set` : `${name} is ${quote(text)}${where}` }
}

/** The Secret that a setting names as `name` or `namespace/name`. None for a file. */
export function secretNamedBy(
  setting: Setting | undefined,
  ownNamespace: string,
  need: Pick<SecretReference, 'keys' | 'otherwise'>,
): SecretReference[] {
  const [, namespace = ownNamespace, name] = /^(?:([\w-]+)\/)?([\w.-]+)$/.exec(setting?.text ?? '') ?? []
  return setting && name ? [{ namespace, name, field: setting.field, ...need }] : []
}

/** HAProxy's `replace-path`. It writes a group as `\1`, and `%[…]` is known only to the running proxy. */
export function replacePath(path: string, pattern: string, target: string): string | undefined {
  return /%\[|\$/.test(target) ? undefined : replaceWhole(path, pattern, target.replace(/\\(?=\d)/g, '$'))
}

/** HAProxy's `option httpchk`, which takes any 2xx or 3xx. */
export function httpCheck(
  { because, field }: Reason,
  key: string,
  request: { tls: boolean; port: PortRef; path: string },
): HealthCheck {
  return {
    because,
    field,
    protocol: request.tls ? 'https' : 'http',
    port: request.port,
    path: request.path,
    isDefaultPath: false,
    accepts: status => status >= 200 && status < 400,
    howToAsk: path => `Set ${key} to ${quote(path)}`,
  }
}

/** For a protection's `against`. */
export function secretAs(name: string | undefined, { ingress }: BoundIngress): string | undefined {
  return name && `Secret ${name.includes('/') ? name : `${ingress.namespace}/${name}`}`
}

/** Those of `names` that are set, on an object or in the ConfigMap. */
export function otherSettings(
  prefix: string,
  names: readonly string[],
  textOf: (name: string) => string | undefined,
  deciding: RegExp,
): Unmodelled[] {
  return mapDefined(names, name => {
    const text = textOf(name)
    return text
      ? { what: `the setting ${prefix}${name}`, content: `${name} ${text}`, mayDecide: deciding.test(name) }
      : undefined
  })
}
