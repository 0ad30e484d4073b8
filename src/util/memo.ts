/** Computes once for as long as a record lives. For the few that many reviews read, such as an installation. */
export function perRecord<Key extends object, Value extends object>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>()
  return key => {
    let result = results.get(key)
    if (!result) results.set(key, (result = compute(key)))
    return result
  }
}

// Tenants choose the keys, so what is remembered of them is bounded.
const MOST_KEYS = 1000

/** Computes once for a text that many objects share, such as the key of an annotation. */
export function perKey<Value extends object | boolean | string>(
  compute: (key: string) => Value,
): (key: string) => Value {
  const results = new Map<string, Value>()
  return key => {
    let result = results.get(key)
    if (result === undefined) {
      if (results.size >= MOST_KEYS) results.clear()
      results.set(key, (result = compute(key)))
    }
    return result
  }
}

let epoch = 0

let isEnabled = true

/** Runs `work` with `perReview` and `perView` remembering nothing. Tests use it to show that no verdict rests on them. */
export function withoutMemo<Result>(work: () => Result): Result {
  isEnabled = false
  try {
    return work()
  } finally {
    isEnabled = true
  }
}

/** Ends the life of all that `perReview` and `perView` hold. Called when a review starts and when a store changes. */
export function resetReviewMemo(): void {
  epoch++
}

interface Derived<Key, View, Value> {
  readonly key: Key
  readonly view: View
  readonly value: Value
}

/** As `perReview`, for a result that also rests on the view of the cluster. */
export function perView<Key extends object, View, Value>(
  compute: (key: Key, view: View) => Value,
): (key: Key, view: View) => Value {
  let filledIn = -1
  // Most reviews ask about one object only, and then need no map.
  let first: Derived<Key, View, Value> | undefined
  let others: Map<Key, Derived<Key, View, Value>> | undefined
  return (key, view) => {
    if (!isEnabled) return compute(key, view)
    if (filledIn === epoch) {
      const known = first?.key === key && first.view === view ? first : others?.get(key)
      if (known && known.view === view) return known.value
    }
    const derived = { key, view, value: compute(key, view) }
    if (filledIn === epoch) {
      others ??= new Map()
      others.set(key, derived)
    } else {
      filledIn = epoch
      first = derived
      others = undefined
    }
    return derived.value
  }
}

/**
 * Computes once per review, for the rules that share the result. Keeping it for every stored Ingress would double the
 * heap. Two calls may give equal but distinct objects, so compare records, never what is derived from them.
 */
export function perReview<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const derive = perView<Key, undefined, Value>(compute)
  return key => derive(key, undefined)
}
