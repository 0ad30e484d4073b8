import { posix } from 'node:path'
import { z } from 'zod'
import { flag } from '../toolkit/installation/command-line.js'

/** Where `serve` reads its policy from. */
export interface PolicyMount {
  readonly file: string
  /** Absent if the file does not come from a ConfigMap. */
  readonly source: { readonly configMap: string; readonly key: string } | undefined
}

export const containerShape = z.object({
  args: z.array(z.string()).default([]),
  env: z.array(z.object({ name: z.string(), value: z.string().optional() })).default([]),
  volumeMounts: z
    .array(z.object({ name: z.string(), mountPath: z.string(), subPath: z.string().default('') }))
    .default([]),
})

export const volumeShape = z.object({
  name: z.string(),
  secret: z.object({ secretName: z.string() }).optional(),
  configMap: z
    .object({ name: z.string(), items: z.array(z.object({ key: z.string(), path: z.string() })).optional() })
    .optional(),
})

/** Undefined if the container is given no policy. */
export function policyMountOf(
  { args, env, volumeMounts }: z.infer<typeof containerShape>,
  volumes: readonly z.infer<typeof volumeShape>[],
): PolicyMount | undefined {
  const variables = new Map(env.map(({ name, value = `$(${name})` }) => [name, value]))
  const given = flag({ args, env: variables }, 'policy')
  const file = given ? (given.value ?? 'a variable') : variables.get('INGRESS_GUARD_POLICY')
  if (file === undefined) return undefined
  const mount = volumeMounts
    .filter(({ mountPath }) => `${file}/`.startsWith(posix.join(mountPath, '/')))
    .sort((a, b) => b.mountPath.length - a.mountPath.length)[0]
  const configMap = volumes.find(({ name }) => name === mount?.name)?.configMap
  if (!mount || !configMap) return { file, source: undefined }
  const path = posix.join(mount.subPath, posix.relative(mount.mountPath, file))
  const key = configMap.items?.find(item => item.path === path)?.key ?? path
  return { file, source: { configMap: configMap.name, key } }
}
