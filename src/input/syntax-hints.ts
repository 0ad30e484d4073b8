const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^```/m, 'a Markdown fence (```); remove it'],
  [/^(?: *|[ \w./"-]+:)\u00A0/m, 'a no-break space (U+00A0); write a plain space'],
  [/^[ \t]*\/[/*]/m, 'neither JSON nor YAML has // or /* comments'],
  [/[:-] \*\./, 'a value that starts with * needs quotes'],
]

/** A slip of copying or typing, at or before the parser's complaint at `end`, that its own words would not reveal. */
export function syntaxHint(text: string, end: number): { offset: number; cause: string } | undefined {
  // Further up, the same characters are more likely the content of a block of text.
  let start = end
  for (let lines = 0; lines < 4 && start > 0; lines++) start = Math.max(0, text.lastIndexOf('\n', start - 1))
  const near = text.slice(start, end + 3)
  for (const [pattern, cause] of HINTS) {
    const index = near.search(pattern)
    if (index >= 0) return { offset: start + index, cause: `bad syntax: ${cause}` }
  }
  return undefined
}
