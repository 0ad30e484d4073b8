/** Computes once per record. Records never change, so the result lives as long as its record. */
export function perRecord<Key extends object, Value extends object>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>()
  return key => {
    let result = results.get(key)
    if (!result) results.set(key, (result = compute(key)))
    return result
  }
}
