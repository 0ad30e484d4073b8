import { ruleById } from '../../engine/catalogue.js'
import { review, type ReviewRequest, type Verdict } from '../../engine/review.js'
import { identityOfClaim, unpack, type Claim } from '../../kube/claims/claim.js'
import { backendsOf } from '../../model/bound.js'
import { groupBy } from '../../model/collections.js'
import type { Finding } from '../../model/finding.js'
import { identityOf, isReviewed, keyOf } from '../../model/resources.js'
import type { ClusterStore } from '../../model/store.js'
import type { Facts, Reference } from './facts.js'

/** What the rules say, given the view, the live reads so far and the claims of others. */
export type Judgement =
  | { readonly state: 'admissible' | 'denied'; readonly verdict: Verdict }
  /** It rests on objects that must be read first. */
  | {
      readonly state: 'unconfirmed'
      readonly verdict: Verdict
      readonly read: readonly Reference[]
      readonly claims: readonly Claim[]
    }
  /** It conflicts only with objects that were admitted and may not be stored yet. */
  | { readonly state: 'contested'; readonly verdict: Verdict; readonly claims: readonly Claim[] }

const MOST_BACKENDS_READ = 20

export function denialsOf({ findings }: Verdict): Finding[] {
  return findings.filter(({ severity }) => severity === 'deny')
}

/** One request, judged again as more becomes known. */
export class Hearing {
  readonly #revision: number

  /** `onView` is the verdict on the store as it is now. */
  constructor(
    private readonly request: ReviewRequest,
    private readonly store: ClusterStore,
    private readonly facts: Facts,
    private readonly onView: Verdict,
  ) {
    this.#revision = store.revision
  }

  /** `claims` share a lock with the request. Its own earlier claims are never its rivals. */
  judge(claims: readonly Claim[] = []): Judgement {
    const verdict = this.#review([])
    const denials = denialsOf(verdict)
    if (denials.length > 0) {
      const read = denials.flatMap(denial => this.#restsOn(denial)).filter(reference => !this.facts.confirms(reference))
      return read.length > 0 ? { state: 'unconfirmed', verdict, read, claims: [] } : { state: 'denied', verdict }
    }
    const open = this.facts.open(claims).filter(claim => identityOfClaim(claim) !== identityOf(this.request.object))
    // Another replica has seen these land, and our view is behind.
    const landed = open.filter(({ manifest }) => !manifest)
    if (landed.length > 0) return { state: 'unconfirmed', verdict, read: landed, claims: landed }
    return open.length > 0 ? this.#against(open, verdict) : { state: 'admissible', verdict }
  }

  /** One object may have several claims open, of which any one can land. */
  #against(open: readonly Claim[], onStored: Verdict): Judgement {
    const byObject = [...groupBy(open, identityOfClaim).values()]
    const rounds = Math.max(...byObject.map(({ length }) => length))
    for (let round = 0; round < rounds; round++) {
      const supposed = byObject.flatMap(own => own[round] ?? [])
      const verdict = this.#review(supposed)
      const rivals = new Set(denialsOf(verdict).map(({ other }) => other && identityOf(other)))
      const claims = supposed.filter(claim => rivals.has(identityOfClaim(claim)))
      if (claims.length > 0) return { state: 'contested', verdict, claims }
    }
    return { state: 'admissible', verdict: onStored }
  }

  #review(claims: readonly Claim[]): Verdict {
    const changes = this.facts.corrections()
    for (const object of claims.flatMap(claim => unpack(claim) ?? [])) changes.set(identityOf(object), object)
    if (changes.size === 0 && this.store.revision === this.#revision) return this.onView
    return this.store.supposing(changes, () => review(this.request, this.store))
  }

  #restsOn({ rule, other, object }: Finding): Reference[] {
    const rival = other && isReviewed(other) ? [other] : []
    if (object.kind !== 'Ingress' || !ruleById.get(rule)?.readsBackends) return rival
    // Tools apply a Service a moment before its Ingress.
    const names = [...new Set(backendsOf(this.store.bind(object)).map(({ name }) => name))].slice(0, MOST_BACKENDS_READ)
    return [...rival, ...names.map(name => ({ kind: 'Service', key: keyOf(object.namespace, name) }) as const)]
  }
}
