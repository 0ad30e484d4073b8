/** Manifests, a state, a policy or options that cannot be read. Nothing was reviewed. */
export class InvalidInputError extends Error {
  override readonly name = 'InvalidInputError'
  /** Each is `place: cause`, where the place in a text is `file:line`. */
  readonly problems: readonly string[]

  constructor(problems: readonly string[]) {
    super(problems.join('\n'))
    this.problems = problems
  }
}
