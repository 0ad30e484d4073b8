import { z } from 'zod'
import { pluralNameOf, versionsOf, type ResourceKind, type ReviewedKind } from '../../model/kind.js'
import { labelSelector, unmetRequirements } from '../../toolkit/label-selector.js'
import { listOf } from '../../util/text.js'
import type { Api } from '../api.js'
import type { Registration, Webhook } from '../registration.js'
import { checksNamed, type Check } from './check.js'

const check = checksNamed('registration')

const discovery = z.object({ resources: z.array(z.object({ name: z.string() })) })

const covers = (values: readonly string[], value: string): boolean => values.includes(value) || values.includes('*')

export function webhookFor({ group, plural }: ResourceKind, { webhooks }: Registration): Webhook | undefined {
  return webhooks.find(({ rules }) =>
    ['CREATE', 'UPDATE'].every(operation =>
      rules.some(
        rule => covers(rule.apiGroups, group) && covers(rule.resources, plural) && covers(rule.operations, operation),
      ),
    ),
  )
}

export function reviewsNamespace({ namespaceSelector }: Webhook, namespace: string): boolean {
  const labels = new Map([['kubernetes.io/metadata.name', namespace]])
  return unmetRequirements(labelSelector.parse(namespaceSelector ?? {}), labels).length === 0
}

export function checkRegistration(
  registration: Registration,
  namespace: string,
  kinds: readonly ReviewedKind[],
): Check[] {
  const problems: Check[] = []
  const covered = kinds.flatMap(kind => {
    const webhook = webhookFor(kind, registration)
    // A new image under an earlier release's registration guards all that it guarded before.
    const status = kind.watch.need === 'optional' ? 'warn' : 'fail'
    const name = pluralNameOf(kind).toLowerCase()
    if (!webhook) problems.push(check(status, `No entry takes CREATE and UPDATE of ${name}.`, 'Apply the chart again.'))
    return webhook ? `${name} (failurePolicy ${webhook.failurePolicy})` : []
  })
  for (const webhook of registration.webhooks) {
    if (webhook.failurePolicy !== 'Fail' || !reviewsNamespace(webhook, namespace)) continue
    const message = `${webhook.name} also reviews namespace ${namespace}, so an outage can block its own repair.`
    problems.push(check('warn', message, 'Exclude it in namespaceSelector.'))
  }
  const onDelete = registration.webhooks.filter(({ rules }) => rules.some(rule => covers(rule.operations, 'DELETE')))
  for (const { name } of onDelete.filter(({ failurePolicy }) => failurePolicy === 'Fail')) {
    const message = `${name} takes DELETE with failurePolicy Fail, so an outage blocks deletions.`
    problems.push(check('warn', message, 'Give DELETE an entry with failurePolicy Ignore, as the chart does.'))
  }
  const deletions = onDelete.length > 0 ? ' It is also told of deletions.' : ''
  return problems.length > 0 ? problems : [check('ok', `It covers ${listOf(covered)}.${deletions}`)]
}

/** The kind in a version that the cluster serves. Undefined if it is not installed. */
export async function findServed(api: Api, kind: ReviewedKind): Promise<ReviewedKind | undefined> {
  if (kind.watch.need !== 'optional') return kind
  for (const version of versionsOf(kind)) {
    const resources = discovery.safeParse(await api.find({ path: `/apis/${kind.group}/${version}` })).data?.resources
    if (resources?.some(({ name }) => name === kind.plural)) return { ...kind, version }
  }
  return undefined
}
