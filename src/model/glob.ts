/** `*` stands for any text. Scans once, so a user's glob cannot backtrack. */
export function globMatches(glob: string, text: string): boolean {
  const [first = '', ...rest] = glob.split('*')
  const last = rest.pop()
  if (last === undefined) return glob === text
  let position = text.startsWith(first) ? first.length : -1
  for (const part of rest) {
    const found = position < 0 ? -1 : text.indexOf(part, position)
    position = found < 0 ? -1 : found + part.length
  }
  return position >= 0 && text.endsWith(last) && text.length - last.length >= position
}
