/** Field paths as Kubernetes prints them: `spec.rules[0].host`, `metadata.annotations[example.com/key]`. */

export const CLASS_FIELD = 'spec.ingressClassName'

export function annotationField(key: string): string {
  return `metadata.annotations[${key}]`
}

// Beyond this position, a field's name is not worth sharing.
const SHARED_POSITIONS = 32

/** Derives something from a position in a list, once. Every record names the same few fields, and shares the texts. */
export function byPosition<Value>(derive: (position: number) => Value): (position: number) => Value {
  const known: (Value | undefined)[] = []
  return position => (position < SHARED_POSITIONS ? (known[position] ??= derive(position)) : derive(position))
}

export function fieldPath(steps: readonly PropertyKey[]): string {
  return steps
    .map(step => (typeof step === 'string' && /^[A-Za-z]\w*$/.test(step) ? `.${step}` : `[${String(step)}]`))
    .join('')
    .replace(/^\./, '')
}

export function fieldSteps(field: string): string[] {
  return [...field.matchAll(/\[([^\]]*)\]|[^.[]+/g)].map(([plain, bracketed]) => bracketed ?? plain)
}

export function valueAt(root: unknown, steps: readonly string[]): unknown {
  return steps.reduce<unknown>(
    (value, step) => (typeof value === 'object' && value !== null ? Reflect.get(value, step) : undefined),
    root,
  )
}

/** The field as a JSON Pointer. */
export function pointerTo(field: string): string {
  return fieldSteps(field)
    .map(step => `/${step.replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('')
}

export function pointerSteps(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map(step => step.replaceAll('~1', '/').replaceAll('~0', '~'))
}

/** Whether a field is `outer`, or a part of it. */
export function isWithin(field: string, outer: string): boolean {
  return field.startsWith(outer) && /^$|^[.[]/.test(field.slice(outer.length))
}
