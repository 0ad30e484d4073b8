import { AnnotationTable } from '../../../model/annotation-table.js'
import { PREFIX } from '../prefix.js'

export const albAnnotations = new AnnotationTable(PREFIX, {})
