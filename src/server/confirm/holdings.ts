import { within } from '../../kube/deadline.js'
import { pack, prefixesReadOf } from '../../kube/reservations/manifest.js'
import { idOf, namespaceOf, referenceOf, stageOf, tag, type Reservation } from '../../kube/reservations/reservation.js'
import type { Edit } from '../../kube/reservations/reservation-store.js'
import { versionOf } from '../../kube/reservations/seen-versions.js'
import { withRoomFor } from '../../kube/reservations/upkeep.js'
import type { Wants } from '../../kube/reservations/wants.js'
import { distinct } from '../../util/collections.js'
import type { ConfirmOptions, PendingRequest } from './confirmation.js'

const LAST_EDIT_MS = 500

/** What one request puts into the Leases. */
export class Holdings {
  #reservation: Reservation | undefined
  /** The shards that hold its reservation, or may: an answer can be lost. Each with the places in line that it used up. */
  readonly #taken = new Map<number, Reservation[]>()

  constructor(
    private readonly options: ConfirmOptions,
    private readonly own: PendingRequest,
  ) {}

  get isEmpty(): boolean {
    return this.#taken.size === 0
  }

  /** The shard with its reservation in it. Undefined if its namespace has no room. */
  take(wants: Wants, reservations: readonly Reservation[]): Reservation[] | undefined {
    const mine = { ...(this.#reservation ??= this.#describe()), locks: wants.spelled }
    const places = reservations.filter(one => this.#isOwnPlace(one))
    const others = reservations.filter(one => !places.includes(one) && !this.#isOwn(one))
    const edited = withRoomFor(mine, others)
    if (edited) this.#taken.set(wants.shard, places)
    return edited
  }

  /** Gives its reservations back, and returns to its places in line. If this fails, they expire. */
  async release(): Promise<void> {
    const releases = [...this.#taken].map(([shard, places]) =>
      this.#tryEdit(shard, reservations => {
        const others = reservations.filter(one => !this.#isOwn(one))
        return others.length < reservations.length ? [...others, ...places] : undefined
      }),
    )
    await Promise.all(releases)
  }

  /** Until then, the holders' namespaces cannot reserve the same again. */
  queue(wants: Wants, holders: readonly Reservation[], until: number): Promise<void> {
    const behind = tag('behind', distinct(holders.map(namespaceOf)).sort().join(' '))
    const locks = [wants.barring(holders), behind]
    const place = { ...referenceOf(this.own.request.object), uid: '', locks, at: this.options.api.now(), until }
    const isReplaced = (one: Reservation): boolean => this.#isOwnPlace(one) && one.locks.join() === locks.join()
    return this.#tryEdit(wants.shard, reservations => {
      // A holder that has landed meanwhile has won.
      const open = new Set(reservations.filter(one => stageOf(one) !== 'settled').map(idOf))
      if (!holders.some(holder => open.has(idOf(holder)))) return undefined
      return withRoomFor(
        place,
        reservations.filter(one => !isReplaced(one)),
      )
    })
  }

  #describe(): Reservation {
    const { api, store, timing } = this.options
    const { request, raw } = this.own
    const { object, stored } = request
    const at = api.now()
    return {
      ...referenceOf(object),
      uid: object.uid ?? '',
      base: stored && (versionOf(raw.oldObject) ?? '0'),
      locks: [],
      at,
      until: at + timing.reservationMs,
      manifest: pack(object, { spec: store.catalogue.specToKeep(object, raw.object) }, prefixesReadOf(object, store)),
    }
  }

  #isOwn(reservation: Reservation): boolean {
    const own = this.#reservation
    return own?.at === reservation.at && idOf(own) === idOf(reservation)
  }

  #isOwnPlace(reservation: Reservation): boolean {
    const { object } = this.own.request
    return (
      reservation.key === object.key &&
      reservation.kind === referenceOf(object).kind &&
      stageOf(reservation) === 'waiting'
    )
  }

  async #tryEdit(shard: number, edit: Edit): Promise<void> {
    await within(LAST_EDIT_MS, async signal => this.options.reservationStore?.edit(shard, edit, signal)).catch(
      () => undefined,
    )
  }
}
