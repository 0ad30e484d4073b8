// Made once: an abort without a reason makes an error, with its stack.
const OVER = new Error('the work is over')

/**
 * Runs `work` with a signal that comes after `ms`, or when the work ends, for any call that it left open.
 * `AbortSignal.timeout` would keep all of it alive for the whole time.
 */
export async function within<Result>(ms: number, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController()
  const timer = setTimeout(() => controller.abort(), ms)
  try {
    return await work(controller.signal)
  } finally {
    clearTimeout(timer)
    controller.abort(OVER)
  }
}
