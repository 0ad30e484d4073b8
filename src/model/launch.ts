import { perRecord } from './memo.js'
import type { Container, Launch } from './resources.js'
import { isGoTrue } from './values.js'

/** Reading how a controller was started. */

/** Registries get mirrored, so only the end of the repository counts: `ingress-nginx/controller`. */
export function imageIs({ image }: Container, ...endings: readonly string[]): boolean {
  const repository = `/${image.replace(/@.*$/, '').replace(/:[^/]*$/, '')}`
  return endings.some(ending => repository.endsWith(`/${ending}`))
}

/** A flag that is given. Its value is unknown where it rests on a variable that cannot be seen. */
export interface Flag {
  readonly value: string | undefined
}

type CommandLine = Pick<Launch, 'args' | 'env'>

function expand(text: string, { env }: CommandLine): string | undefined {
  if (!text.includes('$(')) return text
  const expanded = text.replace(/\$\((\w+)\)/g, (reference, name: string) => env.get(name) ?? reference)
  return /\$\(\w+\)/.test(expanded) ? undefined : expanded
}

/** By name in lower case: the last position of each flag, and what follows its `=`. */
const flagsOf = perRecord(({ args }: CommandLine) => {
  const flags = new Map<string, { readonly position: number; readonly inline: string | undefined }>()
  for (const [position, argument] of args.entries()) {
    const [, name, inline] = /^--?([^=]+)(?:=(.*))?$/s.exec(argument) ?? []
    if (name !== undefined) flags.set(name.toLowerCase(), { position, inline })
  }
  return flags
})

function findFlag(launch: CommandLine, name: string, takesNext: boolean): Flag | undefined {
  const given = flagsOf(launch).get(name.toLowerCase())
  return (
    given && { value: expand(given.inline ?? (takesNext ? (launch.args[given.position + 1] ?? '') : 'true'), launch) }
  )
}

/** `--name=value` or `--name value`, with one dash or two, in any case. The last one wins. */
export function flag(launch: CommandLine, name: string): Flag | undefined {
  return findFlag(launch, name, true)
}

/** A flag that is true by its presence. Unknown where its value cannot be seen. */
export function switchFlag(launch: Launch, name: string, byDefault: boolean): boolean | undefined {
  const given = findFlag(launch, name, false)
  if (!given) return byDefault
  return given.value === undefined ? undefined : isGoTrue(given.value)
}

/** Started through a shell, whose script may add or rewrite any flag. */
export function isWrapped({ args }: Launch): boolean {
  return /(^|\/)(ba|a|da)?sh$|\.sh$/.test(args[0] ?? '')
}
