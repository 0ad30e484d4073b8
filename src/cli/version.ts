import { createRequire } from 'node:module'
import { z } from 'zod'

export function version(): string {
  // By name, since the bundle puts this code at another depth.
  const manifest: unknown = createRequire(import.meta.url)('ingress-guard/package.json')
  return z.object({ version: z.string() }).parse(manifest).version
}
