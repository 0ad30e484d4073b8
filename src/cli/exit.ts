export const EXIT = { clean: 0, findings: 1, unusable: 2 } as const

/** The command cannot go on with what it was given. */
export class UsageError extends Error {}
