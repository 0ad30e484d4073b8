import type { Api } from '../../kube/api.js'
import { identityOfClaim, idOf, type Claim } from '../../kube/claims/claim.js'
import type { Sightings } from '../../kube/claims/sightings.js'
import { readLive, type LiveObject } from '../../kube/live-read.js'
import type { Resource, Reviewed } from '../../model/resources.js'
import type { ClusterStore } from '../../model/store.js'

export type Reference = Pick<Reviewed, 'kind' | 'key'>

interface Fact {
  readonly live: LiveObject | undefined
  /** What the view held before the read. Once that changes, the view may be the newer of the two. */
  readonly cached: Resource | undefined
  /** The claims whose outcome the read has shown. */
  readonly settles: ReadonlySet<string>
}

/** Whether a read made after the claim was seen shows what became of it. */
function showsOutcome(live: LiveObject | undefined, claim: Claim): boolean {
  if (!claim.manifest) return true
  return claim.base === undefined ? live !== undefined : live?.version !== claim.base
}

/** What one request has learnt from live reads, on top of the view. */
export class Facts {
  readonly #facts = new Map<string, Fact>()

  constructor(
    private readonly api: Api,
    private readonly store: ClusterStore,
    private readonly sightings: Sightings,
  ) {}

  /** For `ClusterStore.supposing`. */
  corrections(): Map<string, Resource | undefined> {
    const current = [...this.#facts.keys()].filter(identity => this.#current(identity))
    return new Map(current.map(identity => [identity, this.#facts.get(identity)?.live?.resource]))
  }

  confirms({ kind, key }: Reference): boolean {
    return this.#current(`${kind} ${key}`) !== undefined
  }

  exists({ kind, key }: Reference): boolean {
    return this.#current(`${kind} ${key}`)?.live !== undefined
  }

  /** The claims whose outcome neither the view nor a read has shown. A later write that landed ends the earlier ones. */
  open(claims: readonly Claim[]): Claim[] {
    const landedLater = new Set<string>()
    const open: Claim[] = []
    for (const claim of claims.toReversed()) {
      const identity = identityOfClaim(claim)
      if (this.sightings.hasPassed(claim)) {
        if (claim.base === undefined) landedLater.add(identity)
      } else if (!landedLater.has(identity) && !this.#current(identity)?.settles.has(idOf(claim))) open.push(claim)
    }
    return open
  }

  /** `claims` are those that the caller saw before asking. */
  async read(references: readonly Reference[], claims: readonly Claim[], signal: AbortSignal): Promise<void> {
    const distinct = new Map(references.map(reference => [`${reference.kind} ${reference.key}`, reference]))
    const readOne = async ([identity, reference]: [string, Reference]): Promise<void> => {
      const cached = this.store.find(identity)
      const live = await readLive(this.api, reference, signal)
      const shown = claims.filter(claim => identityOfClaim(claim) === identity && showsOutcome(live, claim))
      const earlier = this.#facts.get(identity)?.settles ?? []
      this.#facts.set(identity, { live, cached, settles: new Set([...earlier, ...shown.map(idOf)]) })
    }
    await Promise.all([...distinct].map(readOne))
  }

  #current(identity: string): Fact | undefined {
    const fact = this.#facts.get(identity)
    return fact && this.store.find(identity) === fact.cached ? fact : undefined
  }
}
