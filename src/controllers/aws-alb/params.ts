import { z } from 'zod'
import type { BoundIngress } from '../../model/controller.js'
import { perRecord } from '../../model/memo.js'
import type { IngressClassParams } from '../../model/resources.js'

const strings = z.array(z.string()).nullish()

const schema = z.object({
  group: z.object({ name: z.string() }).nullish(),
  certificateArn: strings,
  certificateARNs: strings,
  sslRedirectPort: z.string().nullish(),
  targetType: z.string().nullish(),
})

export type Params = z.infer<typeof schema>

const parse = perRecord((record: IngressClassParams) => schema.safeParse(record.spec))

/** Nothing, where the class names parameters that cannot be seen or read. */
export function paramsOf({ params }: BoundIngress): Params | undefined {
  if (params === undefined) return {}
  return params === 'unseen' ? undefined : parse(params).data
}
