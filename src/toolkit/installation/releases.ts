import type { Release } from '../../model/installation.js'
import type { Container } from '../../model/records.js'
import type { Resource } from '../../model/resource.js'
import { mapDefined } from '../../util/collections.js'
import { perKey } from '../../util/memo.js'
import { quote } from '../../util/text.js'

export const VERSION_LABEL = 'app.kubernetes.io/version'

// Vendors put words around the version, as in nginx-1.9.6-hardened1 and 1.11.3-debian-12-r5. A date or a hash is none.
const IN_TAG =
  /^(?:[a-z][a-z0-9]*[-_])*?v?(\d{1,3})(?:\.(\d{1,3})(?:\.(\d{1,3}))?(?![\d.]*\d\.)|(?=$|-[a-z]))(?![0-9a-z])/i

function numbersIn(text: string | undefined): number[] | undefined {
  const [, ...parts] = IN_TAG.exec(text?.slice(0, 128) ?? '') ?? []
  const numbers = mapDefined<string | undefined, number>(parts, part => (part === undefined ? undefined : Number(part)))
  // A bare number behind a word, as in main-42, counts builds.
  return numbers.length > 1 || (numbers.length === 1 && /^v?\d/.test(text ?? '')) ? numbers : undefined
}

/** Undefined for an image that is named by its digest alone, or not tagged. */
export function imageTag({ image }: Container): string | undefined {
  return /:([^:/]+)$/.exec(image.replace(/@.*$/, ''))?.[1]
}

export function releaseInTag(container: Container): Release | undefined {
  const tag = imageTag(container)
  const numbers = numbersIn(tag)
  return numbers && { numbers, evidence: `the image tag ${quote(tag ?? '')}` }
}

export function releaseInLabel(object: Resource, labels = object.labels): Release | undefined {
  const numbers = numbersIn(labels.get(VERSION_LABEL))
  return numbers && { numbers, evidence: `the label ${VERSION_LABEL} of ${object.kind} ${object.key}` }
}

export function describeRelease({ numbers }: Release): string {
  return numbers.join('.')
}

const numbersOf = perKey(version => version.split('.').map(Number))

/** Whether a release is older than a version such as `2.14.1`. Undefined where too little of it is known. */
export function isBefore(release: Release | undefined, version: string): boolean | undefined {
  const wanted = numbersOf(version)
  for (const [position, number] of wanted.entries()) {
    const own = release?.numbers[position]
    if (own === undefined) return release && wanted.slice(position).every(rest => rest === 0) ? false : undefined
    if (own !== number) return own < number
  }
  return false
}
