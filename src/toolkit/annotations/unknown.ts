import type { Annotation, AnnotationRow } from '../../model/annotation-table.js'
import type { Fault, Patch } from '../../model/finding.js'
import { mapDefined } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { renamedKey } from '../patches.js'

type Named = Pick<Annotation<AnnotationRow>, 'key' | 'name' | 'names'>

/** Why nothing reads an annotation. */
export interface Unread {
  readonly subject: string
  /** Without a full stop. */
  readonly cause: string
  /** The name or the whole key that was probably meant. */
  readonly meant: string | undefined
  /** Replaces the fix. */
  readonly fix?: string | undefined
}

/** The patch that gives an annotation another name under its prefix, or a whole other key. */
export function renamed({ key, name, names }: Named, meant: string | undefined): Patch | undefined {
  const prefix = key.slice(0, key.length - name.length)
  const known = names.map(other => prefix + other)
  return renamedKey(key, !meant || meant.includes('/') ? meant : prefix + meant, known)
}

/** A bare key is one that no table has read. */
export function unreadFault(unread: Named | string, { subject, cause, meant, fix }: Unread): Fault {
  const annotation = typeof unread === 'string' ? { key: unread, name: unread, names: [] } : unread
  return {
    subject,
    field: annotationField(annotation.key),
    message: `${cause}, so it is ignored.`,
    fix: fix ?? (meant ? `Did you mean ${quote(meant)}?` : 'Remove it, or correct its name.'),
    patch: renamed(annotation, meant),
  }
}

/** A fault for each annotation that its table does not know, unless `describe` passes over it. */
export function unknownAnnotations(
  annotations: Iterable<Annotation<AnnotationRow>>,
  describe: (annotation: Annotation<AnnotationRow>) => Unread | undefined,
): Fault[] {
  return mapDefined(annotations, annotation => {
    const unread = annotation.row ? undefined : describe(annotation)
    return unread && unreadFault(annotation, unread)
  })
}
