import { badValue, type BadValue } from '../../../toolkit/annotations/bad-value.js'
import { concat } from '../../../util/collections.js'
import { perReview } from '../../../util/memo.js'
import { prefixOf, setting, type Annotated } from '../settings.js'
import { nginxAnnotations, type Check, type Effect } from './table.js'

export interface BadAnnotation extends BadValue {
  readonly name: string
  readonly text: string
  readonly field: string
  readonly effect: Effect
  /** The first release that reads the annotation, where some do not. */
  readonly since: string | undefined
  /** How it fares without annotation validation. */
  readonly unvalidated: 'works' | 'differs' | 'same'
}

export const annotationsOf = perReview((bound: Annotated) => nginxAnnotations.readUnder(prefixOf(bound), bound.ingress))

/** Bad values of the annotations that the controller reads on this Ingress. One value can fail two checks. */
export const badAnnotations = perReview((bound: Annotated): readonly BadAnnotation[] =>
  concat(annotationsOf(bound), ({ name, text, field, row }) => {
    if (!row || (text === '' && !row.required)) return []
    if ((row.needs && !setting(bound, row.needs)) || (row.unless && setting(bound, row.unless))) return []
    // An empty allowlist gives way to the older name.
    if (text === '' && name === 'allowlist-source-range' && setting(bound, 'whitelist-source-range')) return []
    if (row.value.parse(text).ok && row.parsed?.value.parse(text).ok !== false) return []
    const failure = (check: Check | undefined, unvalidated: BadAnnotation['unvalidated']): BadAnnotation[] => {
      const bad = check && badValue(name, text, check.value)
      return bad
        ? [
            {
              complaint: bad.complaint,
              fix: bad.fix,
              patchAt: bad.patchAt,
              name,
              text,
              field,
              effect: check.effect,
              since: row.since,
              unvalidated,
            },
          ]
        : []
    }
    const own = failure(row, row.onlyCharacters || row.tolerated?.test(text) ? 'works' : 'differs')
    const parsed = failure(row.parsed, 'same')
    return row.parsed?.effect === 'ignored' ? [...own, ...parsed] : [...parsed, ...own]
  }),
)
