import type { InputError } from '../../input/input-error.js'
import { groupBy } from '../../util/collections.js'
import { counted, listOf } from '../../util/text.js'

// Up to this many errors with one cause are each given a line of their own.
const FEW = 3

function partsOf({ message }: InputError): { place: string; cause: string } {
  const [place = ''] = message.split(': ', 1)
  return { place, cause: message.slice(place.length) }
}

/** The place that an error's message starts with. */
export function originOf(error: InputError): { file: string; line: number | undefined } {
  const { place } = partsOf(error)
  const line = /:([1-9]\d{0,8})$/.exec(place)
  return line ? { file: place.slice(0, line.index), line: Number(line[1]) } : { file: place, line: undefined }
}

export interface ShownError {
  readonly error: InputError
  /** Its message, and where else it occurs. Not yet escaped. */
  readonly lines: readonly string[]
}

/** Of many errors with one cause, the first stands for all. */
export function oncePerCause(errors: readonly InputError[]): ShownError[] {
  const sameCause = groupBy(errors, error => partsOf(error).cause)
  return errors.flatMap(error => {
    const same = sameCause.get(partsOf(error).cause) ?? []
    if (same.length <= FEW) return { error, lines: [error.message] }
    if (error !== same[0]) return []
    const places = same.map(each => partsOf(each).place)
    const all = `This error is in ${counted(places.length, 'place')}: ${listOf(places, 'and', FEW + 1)}.`
    return { error, lines: [error.message, `  ${all}`] }
  })
}
