/** Field paths as Kubernetes prints them: `spec.rules[0].host`, `metadata.annotations[example.com/key]`. */

export const CLASS_FIELD = 'spec.ingressClassName'

export function annotationField(key: string): string {
  return `metadata.annotations[${key}]`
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
