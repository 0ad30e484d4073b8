import type { Ingress } from '../../../model/records.js'
import { readPcre } from '../../../toolkit/regex/pcre.js'
import { quote } from '../../../util/text.js'
import { isEscaped } from '../annotations/grammars.js'
import type { Defect } from './defect.js'

// F5 compiles paths in .NET's dialect. That subtracts classes, has no POSIX ones, and has other option letters.
export const DIALECTS_DIFFER = /-\[|\[:|\(\?(?![:=!<>']|P<|i[):])/

function hasLettersInBraces(path: string): boolean {
  const closed = path.split('}').slice(0, -1)
  return closed.some(piece => piece.includes('{') && /[A-Za-z]/.test(piece.slice(piece.indexOf('{'))))
}

/** `complaint` continues a sentence that starts with the path. */
export function pathProblem(path: string): Pick<Defect, 'complaint' | 'fix' | 'since' | 'until'> | undefined {
  if (/[\t\n\f\r ;]/.test(path)) return { complaint: 'has white space or a ";"', fix: 'Remove that character.' }
  if (/^\/(?:etc\/|(?:root|var)(?:\/|$))/.test(path))
    return { complaint: 'is under /etc/, /root or /var', fix: 'Use another first segment.' }
  if (/\\n|\\r$/.test(path)) return { complaint: 'has an escaped line break', fix: 'Remove it.' }
  if (hasLettersInBraces(path))
    return {
      complaint: 'has letters inside braces',
      fix: 'Use the fixed part as a Prefix, or a pattern such as [^/]+ with nginx.org/path-regex.',
    }
  if (!isEscaped(path))
    return { complaint: 'has a bare double quote or ends in a backslash', fix: 'Escape or remove that character.' }
  const problem = DIALECTS_DIFFER.test(path) ? undefined : readPcre(path).problem
  if (problem)
    return {
      complaint: `is no valid regular expression: ${problem}`,
      fix: 'Mend it. Every path must compile, even without nginx.org/path-regex.',
    }
  if (path.startsWith('//')) return { complaint: 'starts with "//"', fix: 'Start it with one slash.', since: '5.5' }
  if (path.split(/[/\\]/).includes('..'))
    return { complaint: 'has a ".." segment', fix: 'Write the path without it.', since: '5.5' }
  // The check for system folders lacks its anchors, and so finds these two anywhere.
  const word = /\/(?:root|var)/.exec(path)?.[0]
  if (word)
    return {
      complaint: `contains ${quote(word)}`,
      fix: 'Use a shorter prefix or another name, so that no segment starts with "root" or "var".',
      until: '5.6',
    }
  return undefined
}

export function* pathDefects({ paths }: Ingress): Iterable<Defect> {
  for (const { host, path, field } of paths) {
    const problem = pathProblem(path)
    if (!problem) continue
    const complaint = `Path ${quote(path)} ${problem.complaint}`
    yield { ...problem, kind: 'path', subject: `${host} ${path}`, field: `${field}.path`, complaint }
  }
}
