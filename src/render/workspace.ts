import { execFile } from 'node:child_process'
import { accessSync, constants, mkdtempSync, rmSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import pLimit from 'p-limit'
import { MAX_FILE_BYTES, MIB } from '../input/limits.js'
import type { Repository } from './repository.js'

/** Why something cannot be built, as a clause: `helm is not on the PATH`. */
export class BuildError extends Error {
  constructor(
    cause: string,
    /** The tool ran, and refused its input. */
    readonly isFailure = false,
  ) {
    super(cause)
  }
}

export interface RenderOptions {
  readonly offline: boolean
  /** For each run of a tool. */
  readonly timeoutSeconds: number
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}

/** Runs the user's tools, a few at a time, and gives them folders to write in outside the repository. */
export class Workspace {
  readonly #inTurn = pLimit(availableParallelism())
  readonly #found = new Map<string, string | undefined>()
  #scratch: string | undefined

  constructor(
    readonly repository: Repository,
    readonly options: RenderOptions,
  ) {}

  /** The absolute path of a program on the PATH. */
  findTool(name: string): string | undefined {
    if (!this.#found.has(name)) {
      const file = process.platform === 'win32' ? `${name}.exe` : name
      const folders = (process.env['PATH'] ?? '').split(delimiter).filter(Boolean)
      this.#found.set(name, folders.map(folder => resolve(folder, file)).find(isExecutable))
    }
    return this.#found.get(name)
  }

  /** A new empty folder, as an absolute path. It lasts until `close`. */
  newFolder(): string {
    this.#scratch ??= mkdtempSync(join(tmpdir(), 'ingress-guard-'))
    return mkdtempSync(join(this.#scratch, 'build-'))
  }

  /** What the tool prints. Throws a BuildError, which holds its standard error if it fails. */
  run(name: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
    const { timeoutSeconds } = this.options
    const tool = this.findTool(name)
    if (!tool) return Promise.reject(new BuildError(`${name} is not on the PATH`))
    const options = {
      env: { ...process.env, GIT_TERMINAL_PROMPT: '0', ...env },
      timeout: timeoutSeconds * 1000,
      killSignal: 'SIGKILL',
      maxBuffer: MAX_FILE_BYTES,
    } as const
    return this.#inTurn(
      () =>
        new Promise<string>((done, fail) => {
          execFile(tool, args, options, (error, output, complaint) => {
            if (!error) done(output)
            else if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
              fail(new BuildError(`${name} printed more than the limit of ${MAX_FILE_BYTES / MIB} MiB`))
            else if (error.killed)
              fail(new BuildError(`${name} took more than ${timeoutSeconds} s; raise --render-timeout`))
            else fail(new BuildError(complaint.trim() || error.message, true))
          }).stdin?.end()
        }),
    )
  }

  close(): void {
    if (this.#scratch) rmSync(this.#scratch, { recursive: true, force: true })
  }
}
