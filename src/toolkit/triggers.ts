import type { Service } from '../model/records.js'
import { literally } from './annotations/key-patterns.js'

/** What wakes the rules of many plugins. */

export function keysUnder(...prefixes: readonly string[]): RegExp {
  return new RegExp(`^(?:${prefixes.map(literally).join('|')})`)
}

export function keysNamed(...keys: readonly string[]): RegExp {
  return new RegExp(`^(?:${keys.map(literally).join('|')})$`)
}

export function isLoadBalancer({ spec }: Service): boolean {
  return spec.type === 'LoadBalancer'
}
