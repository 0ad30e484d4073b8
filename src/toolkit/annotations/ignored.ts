import type { AnnotationTable } from '../../model/annotation-table.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Fault } from '../../model/finding.js'
import type { Ingress, Service } from '../../model/records.js'
import type { Metadata } from '../../model/resource.js'
import type { Rule } from '../../model/rule.js'
import type { RuleTriggers } from '../../model/trigger.js'
import type { ClusterView } from '../../model/view.js'
import { concat } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { ingressesUsing } from '../neighbours.js'
import { backendsOf } from '../routing/bound.js'
import { keysUnder } from '../triggers.js'
import { badValue } from './bad-value.js'
import { unknownAnnotations } from './unknown.js'

/** The checks of a controller that passes over whatever it cannot use, and serves the object without it. */

type OnBothKinds = Required<Pick<Rule, 'wakesOn' | 'ingress' | 'service'>>

/** Wakes the checks of both kinds by any key under the prefixes of these tables. */
export function byKeysOf(...tables: readonly Pick<AnnotationTable, 'prefix'>[]): RuleTriggers {
  const keys = [keysUnder(...tables.map(({ prefix }) => prefix))]
  return { ingress: keys, service: keys }
}

function onBothKinds(table: AnnotationTable, check: (object: Ingress | Service) => Iterable<Fault>): OnBothKinds {
  return { wakesOn: byKeysOf(table), ingress: ({ ingress }) => check(ingress), service: check }
}

/** The same check under each of a controller's prefixes. */
export function onAllTables(
  tables: readonly AnnotationTable[],
  check: (table: AnnotationTable) => OnBothKinds,
): OnBothKinds {
  const checks = tables.map(check)
  return {
    wakesOn: byKeysOf(...tables),
    ingress: (bound, cluster) => concat(checks, ({ ingress }) => ingress(bound, cluster)),
    service: (object, cluster) => concat(checks, ({ service }) => service(object, cluster)),
  }
}

export function unknownNames(table: AnnotationTable, title: string): OnBothKinds {
  return onBothKinds(table, object =>
    unknownAnnotations(table.read(object), ({ name }) => ({
      subject: name,
      cause: `${quote(name)} is no annotation of ${title}`,
      meant: table.nearest(name),
    })),
  )
}

/** `effect` says what the controller does without the named setting. An empty value counts as unset. */
export function unusableValues(table: AnnotationTable, effect: (name: string) => string): OnBothKinds {
  return onBothKinds(table, function* (object) {
    for (const { name, text, field, row } of table.read(object)) {
      const read = row && text !== '' && (row.on === 'both' || row.on === object.kind)
      const bad = read ? badValue(name, text, row.value) : undefined
      if (bad)
        yield {
          subject: `${name}=${text}`,
          field,
          message: `${bad.complaint}. ${effect(name)}`,
          fix: bad.fix,
          patch: bad.patchAt(field),
        }
    }
  })
}

/** `twins` pairs a name with the similar one that the other kind takes. */
export function misplacedNames(
  table: AnnotationTable,
  controllerId: string,
  twins: Readonly<Record<string, string>> = {},
): OnBothKinds {
  function* check(object: Ingress | Service, partners: () => readonly (Metadata | undefined)[]): Iterable<Fault> {
    const misplaced = table.read(object).filter(({ row }) => row && row.on !== 'both' && row.on !== object.kind)
    const others = misplaced.length > 0 ? partners() : []
    const [here, there] =
      object.kind === 'Ingress' ? ['an Ingress', 'the backend Service'] : ['a Service', 'the Ingress']
    for (const { key, name, text, field } of misplaced) {
      // Charts often put one set of annotations on both objects, and then nothing is lost.
      if (others.length > 0 && others.every(other => other?.annotations.get(key) === text)) continue
      const twin = twins[name]
      yield {
        subject: name,
        field,
        message: `${quote(name)} is read on ${there} only, so on ${here} its value ${quote(text)} is ignored.`,
        fix: `Move it to ${there}${twin ? `, or use ${quote(twin)} here` : ''}.`,
      }
    }
  }
  return {
    wakesOn: byKeysOf(table),
    ingress: (bound: BoundIngress, cluster: ClusterView) =>
      check(bound.ingress, () => backendsOf(bound).map(({ name }) => cluster.service(bound.ingress.namespace, name))),
    service: (service: Service, cluster: ClusterView) =>
      check(service, () =>
        ingressesUsing(service, cluster).flatMap(({ controller, ingress }) =>
          controller.id === controllerId ? ingress : [],
        ),
      ),
  }
}
