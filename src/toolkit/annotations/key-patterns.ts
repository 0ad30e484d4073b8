/** Parts of the patterns that wake a rule by the key of an annotation. */

export function literally(text: string): string {
  return text.replace(/[^\w-]/g, '\\$&')
}

/** Matches the rest of a key that has one of these rows. */
export function anyRowOf(rows: object): string {
  const names = Object.keys(rows).map(name =>
    name.endsWith('*') ? literally(name.slice(0, -1)) : `${literally(name)}$`,
  )
  return `(?:${names.join('|')})`
}
