import type { BoundIngress } from '../../../model/controller.js'
import { keyValueMap, valueOf } from '../../../toolkit/annotations/values.js'
import { CLASS_FIELD } from '../../../util/field.js'
import { perReview } from '../../../util/memo.js'
import { quote } from '../../../util/text.js'
import { portValue } from '../annotations/grammars.js'
import { annotation, fieldOf, ownAnnotations } from '../annotations/prefix.js'
import { describeListener } from '../listeners.js'
import { memberOf, type Member } from '../member.js'
import { paramsOverride } from '../params.js'
import { SHARED_SETTINGS, type SharedSetting } from './settings.js'

/** A member's say on one thing that its group decides together. */
export interface Vote {
  readonly member: Member
  /** Votes of one slot must have one variant. */
  readonly slot: string
  readonly variant: string
  /** The annotation's short name. */
  readonly name: string
  readonly key: string | undefined
  readonly port: number | undefined
  /** The value as written. */
  readonly text: string
  readonly fromParams: boolean
  readonly needs: SharedSetting['needs']
}

type Ballot = Pick<Vote, 'name' | 'variant' | 'text'> & Partial<Pick<Vote, 'key' | 'port' | 'fromParams' | 'needs'>>

export function slotOf(name: string, port?: number, key?: string): string {
  return `${name} ${port ?? ''} ${key ?? ''}`
}

const PORT_MAPPING = 'frontend-nlb-listener-port-mapping'

/** From the ports of the frontend NLB to the member's own listeners. */
function nlbPorts({ bound, listeners }: Member): Map<number, number> {
  const text = annotation(bound.ingress, PORT_MAPPING)
  const mapping = valueOf(keyValueMap, text)
  if (text === undefined || mapping?.size === 0) return new Map(listeners.map(({ port }) => [port, port]))
  const ports = new Map<number, number>()
  for (const pair of mapping ?? []) {
    const [from, to] = pair.map(text => valueOf(portValue, text))
    if (from && to && listeners.some(({ port }) => port === to)) ports.set(from, to)
  }
  return ports
}

function portsOf(member: Member, { per }: SharedSetting): (number | undefined)[] {
  if (!per) return [undefined]
  if (per === 'nlb-port') return [...nlbPorts(member).keys()]
  return member.listeners.filter(({ protocol }) => per === 'port' || protocol === 'HTTPS').map(({ port }) => port)
}

function* ballotsOn(member: Member, setting: SharedSetting): Iterable<Ballot> {
  const { name, alias, compare, needs } = setting
  if (setting.notInAutoMode && member.autoMode) return
  const found = paramsOverride(member.params, name)
  const override = found?.firstMemberOnly ? undefined : found
  const written = annotation(member.bound.ingress, name) ?? (alias && annotation(member.bound.ingress, alias))
  if (compare === 'keys') {
    for (const [key, text] of new Map([...(valueOf(keyValueMap, written) ?? []), ...(override?.pairs ?? [])]))
      yield { name, key, text, variant: text, fromParams: override?.pairs?.has(key) ?? false }
    return
  }
  const text = override?.value ?? written
  if (text === undefined) return
  for (const port of portsOf(member, setting)) {
    // Subnets from parameters never equal those of an annotation, and their order counts.
    const variant = override && name === 'subnets' ? `params ${text}` : compare(text, port)
    if (variant !== undefined) yield { name, port, text, variant, needs, fromParams: Boolean(override) }
  }
}

function* ballotsOf(member: Member): Iterable<Ballot> {
  const written = ownAnnotations(member.bound.ingress)
  for (const setting of SHARED_SETTINGS) {
    const mayBeSet = member.bound.params !== undefined || written.has(setting.name) || written.has(setting.alias ?? '')
    if (mayBeSet) yield* ballotsOn(member, setting)
  }
  for (const listener of member.listeners) {
    const { port, protocol } = listener
    yield { name: 'listen-ports', port, variant: protocol, text: describeListener(listener) }
    const name = `listener-attributes.${protocol}-${port}`
    if (member.bound.params === undefined && !written.has(name)) continue
    for (const { key, text, variant, fromParams } of ballotsOn(member, { name, compare: 'keys', notInAutoMode: true }))
      yield { name, port, key, text, variant, fromParams }
  }
  for (const [port, to] of nlbPorts(member))
    yield { name: PORT_MAPPING, port, variant: String(to), text: `${port}=${to}`, needs: 'frontend-nlb' }
}

/** By slot. An omitted or malformed value casts none. */
export const votesOf = perReview((member: Member): ReadonlyMap<string, Vote> => {
  const votes = new Map<string, Vote>()
  for (const { name, port, key, variant, text, needs, fromParams = false } of ballotsOf(member)) {
    const slot = slotOf(name, port, key)
    votes.set(slot, { member, slot, name, port, key, variant, text, needs, fromParams })
  }
  return votes
})

/** Where a member's value for an annotation comes from. */
export function fieldOfSetting({ bound }: Member, name: string, fromParams = false): string {
  if (fromParams) return CLASS_FIELD
  const alias = SHARED_SETTINGS.find(setting => setting.name === name)?.alias
  const written = [name, alias].find(key => key !== undefined && annotation(bound.ingress, key) !== undefined)
  return written === undefined ? 'metadata.annotations' : fieldOf(written)
}

export function fieldOfVote({ member, name, fromParams }: Vote): string {
  return fieldOfSetting(member, name, fromParams)
}

/** `"internal" (from class private)` */
export function describeValue({ member, key, text, fromParams }: Vote): string {
  return (
    quote(key === undefined ? text : `${key}=${text}`) + (fromParams ? ` (from class ${member.bound.className})` : '')
  )
}

/** What the other members' traffic gets from this one. Its tags and its own ports are nothing to them. */
export function groupSettings(bound: BoundIngress): string[] {
  const member = memberOf(bound)
  const votes = [...votesOf(member).values()].filter(({ name }) => !/^listen-ports$|tags$/.test(name))
  const settings = votes.map(({ name, key }) => (key === undefined ? name : `${name} ${key}`))
  return member.active ? [...new Set(settings), ...(member.hasCertificate ? ['certificate-arn'] : [])] : []
}
