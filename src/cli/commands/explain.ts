import { Command, Option } from 'commander'
import { explainDeletion } from '../../explain/deletion/index.js'
import { explainObject } from '../../explain/object.js'
import { ClusterSnapshot } from '../../explain/snapshot.js'
import { explainUrl } from '../../explain/url.js'
import { explainWatches } from '../../kube/watch-specs.js'
import { probeWorkloads } from '../../kube/workload-probe.js'
import type { Catalogue } from '../../model/catalogue.js'
import { isKind, isReviewedKind, nameOfKind, type ResourceKind } from '../../model/kind.js'
import { isIngress } from '../../model/records.js'
import { identityFor, keyOf, kindIdOf, type Resource, type Reviewed } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { listOf, nearest, quote } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'
import { loadSource, sourceOptions, type Source, type SourceOptions } from '../cluster-source.js'
import { deletionText } from '../formats/deletion.js'
import { objectText, urlText } from '../formats/explanation.js'
import { findingJson } from '../formats/json.js'
import { collect, formatOption } from '../options.js'
import { parseRequest, type RequestOptions } from '../request.js'

interface ExplainOptions extends SourceOptions, RequestOptions {
  readonly delete?: true
  readonly gateway?: string
  readonly namespace?: string
  readonly format: 'text' | 'json'
}

interface NamedObject<R extends Resource> {
  readonly kind: ResourceKind<R>
  readonly name: string
}

/** As kubectl spells a kind: by its name, plural or short name, with or without its group. */
function isSpellingOf(candidate: ResourceKind, type: string): boolean {
  const { kind, plural, group } = candidate
  const shortNames = isReviewedKind(candidate) ? candidate.shortNames : []
  const names = [kind.toLowerCase(), plural, ...shortNames]
  return (
    (candidate.isAlwaysQualified ? shortNames : names).includes(type) || names.some(name => type === `${name}.${group}`)
  )
}

function parseReference<R extends Resource>(
  text: string,
  kinds: readonly ResourceKind<R>[],
  otherForms: readonly string[] = [],
): NamedObject<R> {
  const [, type = '', name] = /^([^/]+)\/([^/]+)$/.exec(text) ?? []
  const kind = kinds.find(candidate => isSpellingOf(candidate, type.toLowerCase()))
  if (name && kind) return { kind, name }
  const forms = kinds.map(candidate => `${nameOfKind(candidate).toLowerCase()}/NAME`)
  throw new UsageError(`cannot explain ${quote(text)}: give ${listOf([...forms, ...otherForms], 'or', Infinity)}`)
}

function findObject<R extends Resource>({ kind, name }: NamedObject<R>, given: string, store: ClusterStore): R {
  // Of the kinds that can be named, only classes are not reviewed, and they have no namespace.
  const namespace = isReviewedKind(kind) ? given : ''
  const object = store.find(identityFor(kind.id, keyOf(namespace, name)))
  if (isKind(object, kind)) return object
  const ofKind = [...store.resources()].filter(other => kindIdOf(other) === kind.id)
  const elsewhere = ofKind.filter(other => other.name === name).map(other => other.namespace)
  const similar = nearest(
    name,
    ofKind.filter(other => other.namespace === namespace).map(other => other.name),
  )
  const namesake = store.catalogue.reviewedKinds.find(
    other => other.kind === kind.kind && store.find(identityFor(other.id, keyOf(namespace, name))),
  )
  const hint = namesake
    ? ` Did you mean ${namesake.id.toLowerCase()}/${name}?`
    : elsewhere.length > 0
      ? ` Try -n ${listOf(elsewhere, 'or')}.`
      : similar
        ? ` Did you mean ${similar}?`
        : ''
  throw new UsageError(
    `there is no ${nameOfKind(kind)} ${quote(name)}${namespace && ` in namespace ${quote(namespace)}`}.${hint}`,
  )
}

async function snapshotFor(object: Reviewed, { store, api }: Source): Promise<ClusterSnapshot> {
  if (!api || !isIngress(object) || object.addresses.length > 0)
    return new ClusterSnapshot(store, undefined, Date.now())
  const workloads = installationsServing(store.bind(object), new StoreView(store, object)).map(
    ({ workload }) => workload,
  )
  return new ClusterSnapshot(store, await probeWorkloads(api, workloads, object.namespace), Date.now())
}

function json(value: unknown): string {
  const plain = (_key: string, field: unknown): unknown =>
    field instanceof Map ? Object.fromEntries(field) : (field ?? null)
  return `${JSON.stringify(value, plain, 2)}\n`
}

async function explainDelete(target: string, options: ExplainOptions, catalogue: Catalogue): Promise<string> {
  const reference = parseReference(
    target,
    catalogue.kinds.filter(kind => isReviewedKind(kind) || 'usersOf' in kind),
  )
  const { store, namespace } = await loadSource(options, catalogue)
  const object = findObject(reference, options.namespace ?? namespace, store)
  const explanation = explainDeletion(object, new ClusterSnapshot(store), Date.now())
  return options.format === 'json' ? json(explanation) : deletionText(explanation)
}

async function explain(target: string, options: ExplainOptions, catalogue: Catalogue): Promise<string> {
  if (options.delete) return explainDelete(target, options, catalogue)
  if (/^https?:\/\//i.test(target)) {
    const request = parseRequest(target, options)
    const snapshot = new ClusterSnapshot((await loadSource(options, catalogue)).store)
    const explanation = explainUrl(request, snapshot, options.gateway)
    return options.format === 'json' ? json(explanation) : urlText(explanation, snapshot.gateways.length > 0)
  }
  const reference = parseReference(target, catalogue.reviewedKinds, ['https://host/path'])
  if ((options.method ?? options.header ?? options.gateway) !== undefined)
    throw new UsageError(`--method, --header and --gateway describe a request, and ${quote(target)} is not a URL`)
  const source = await loadSource(options, catalogue, explainWatches(catalogue))
  const object = findObject(reference, options.namespace ?? source.namespace, source.store)
  const explanation = explainObject(object, await snapshotFor(object, source))
  return options.format === 'json'
    ? json({ ...explanation, findings: explanation.findings.map(findingJson) })
    : objectText(explanation)
}

const EXAMPLES = `
Examples:
  ingress-guard explain ingress/shop -n team-a
  ingress-guard explain service/edge -n ingress-nginx --format json
  ingress-guard explain https://shop.example.com/cart --state cluster-dump.yaml
  ingress-guard explain httproute/shop -n team-a
  ingress-guard explain service/web -n team-a --delete
  ingress-guard explain https://shop.example.com/cart --gateway infra/public --method POST --header x-canary:1`

export function explainCommand(catalogue: Catalogue): Command {
  const command = new Command('explain')
    .description('Say who serves an object, where its routes go and why it has no address; or who gets a request')
    .argument('<target>', 'KIND/NAME, such as ingress/shop or httproute/shop, or a URL')
    .option('-n, --namespace <name>', "the object's namespace (default: the context's)")
    .addOption(
      new Option(
        '--delete',
        'say what would stop working without the object, which may be a class; deletes nothing',
      ).conflicts(['method', 'header', 'gateway']),
    )
    .option('--method <name>', "the request's method (default: GET)")
    .option('--header <name:value>', 'a header of the request (repeatable)', collect)
    .option('--gateway <namespace/name>', 'ask this Gateway alone')
    .addOption(formatOption())
  for (const option of sourceOptions()) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action(async (target: string, options: ExplainOptions) => {
    process.stdout.write(await explain(target, options, catalogue))
  })
}
