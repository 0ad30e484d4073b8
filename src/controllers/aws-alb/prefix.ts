import { annotationField } from '../../model/field.js'
import type { Metadata } from '../../model/resources.js'

export const PREFIX = 'alb.ingress.kubernetes.io/'

export function annotation({ annotations }: Metadata, name: string): string | undefined {
  return annotations.get(PREFIX + name)
}

export function fieldOf(name: string): string {
  return annotationField(PREFIX + name)
}
