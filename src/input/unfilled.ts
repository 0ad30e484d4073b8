import type { Undecoded } from '../engine/variable-warnings.js'
import { variablesIn } from '../engine/variables.js'
import { metadata, toMetadata } from '../kinds/schema.js'
import { isReviewedKind, type ResourceKind } from '../model/kind.js'
import type { Reviewed } from '../model/resource.js'
import { InputError, type Position } from './input-error.js'

export interface LocatedUndecoded extends Undecoded {
  readonly position: Position
}

/** A document that cannot be read only because of a variable. */
export class UnfilledError extends InputError {
  constructor(
    { file, line }: Position,
    what: string,
    readonly undecoded?: LocatedUndecoded,
  ) {
    super(file, line, `${what} is an unfilled variable; fill it in first, with envsubst, or with --render for Flux`)
  }
}

function withMetadataOnly(type: ResourceKind, raw: unknown, namespace: string): Reviewed | undefined {
  const { data } = metadata.safeParse(raw)
  if (!isReviewedKind(type) || !(data?.name || data?.generateName)) return undefined
  const apiGroup = type.id === type.kind ? {} : { apiGroup: type.group }
  return { ...toMetadata(data, namespace), ...apiGroup, kind: type.kind, spec: undefined, addresses: [] }
}

/** For a field that cannot be decoded. Undefined if its value holds no variable. */
export function unfilledField(
  { field, value, position }: { field: string; value: unknown; position: Position },
  type: ResourceKind,
  rawMetadata: unknown,
  namespace: string,
): UnfilledError | undefined {
  const [variable] = typeof value === 'string' ? variablesIn(value) : []
  if (!variable) return undefined
  const object = withMetadataOnly(type, rawMetadata, namespace)
  const undecoded = object && { object, variable: { ...variable, field }, position }
  return new UnfilledError(position, `${type.kind}: ${field}: ${variable.text}`, undecoded)
}

/** For a line with bad syntax: in a flow map or list, the braces of a variable end the value. */
export function unfilledInFlow(position: Position): UnfilledError | undefined {
  const [variable] = variablesIn(/[{[].*?(\$\{.*)/.exec(position.source)?.[1] ?? '')
  return variable && new UnfilledError(position, variable.text)
}
