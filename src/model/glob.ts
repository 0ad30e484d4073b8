/**
 * `*` stands for any text and `?` for one character. It returns only to the last star, so a user's glob costs at most
 * the product of the two lengths.
 */
export function globMatches(glob: string, text: string): boolean {
  let [inGlob, inText, star, resume] = [0, 0, -1, 0]
  while (inText < text.length) {
    if (glob[inGlob] === '*') [star, resume] = [++inGlob, inText]
    else if (glob[inGlob] === '?' || glob[inGlob] === text[inText]) [inGlob, inText] = [inGlob + 1, inText + 1]
    else if (star < 0) return false
    else [inGlob, inText] = [star, ++resume]
  }
  return /^\**$/.test(glob.slice(inGlob))
}
