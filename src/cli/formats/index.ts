import { formatGithub } from './github.js'
import { formatJson } from './json.js'
import { formatJunit } from './junit.js'
import { formatMarkdown } from './markdown.js'
import type { Report, Style } from './report.js'
import { formatSarif } from './sarif.js'
import { formatText } from './text.js'

export type Formatter<Shown extends Report = Report> = (report: Shown, style: Style) => string

export const formats = {
  text: formatText,
  json: formatJson,
  sarif: formatSarif,
  junit: formatJunit,
  github: formatGithub,
  markdown: formatMarkdown,
} satisfies Record<string, Formatter>

export type Format = keyof typeof formats
