import { relative, sep } from 'node:path'
import type { Recognition } from '../../explain/recognition.js'
import type { InputError, Position } from '../../input/input-error.js'
import type { NotReviewed } from '../../input/omissions.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Finding, Severity } from '../../model/finding.js'
import type { Resource, Reviewed } from '../../model/resource.js'
import { groupBy } from '../../util/collections.js'
import { compareText } from '../../util/text.js'

export interface PlacedFinding extends Finding {
  /** Absent for an object that came from a cluster. */
  readonly position?: Position | undefined
  /** Where the other party is, if it is in the input too. */
  readonly otherPosition?: Position | undefined
  /** The cluster or environment that it was found in, where the input has several. */
  readonly target?: string | undefined
  /** Finds any field of the object. */
  readonly locate?: ((field: string) => Position) | undefined
  /** Places the findings of `standsFor`, which few callers need. */
  readonly unfold?: (() => PlacedFinding[]) | undefined
}

export interface Report {
  readonly catalogue: Catalogue
  readonly findings: readonly PlacedFinding[]
  readonly waived: readonly PlacedFinding[]
  readonly reviewed: readonly {
    readonly object: Reviewed
    readonly position?: Position | undefined
    readonly target?: string | undefined
  }[]
  readonly notReviewed?: readonly NotReviewed[]
  /** For `audit -n`: the names and globs that the review was limited to. */
  readonly namespaces?: readonly string[] | undefined
  /** For `check --base`: the revision, and how many findings it had too, which are left out. */
  readonly base?: { readonly ref: string; readonly oldFindings: number } | undefined
  /** For `audit`: the installations and classes that the findings rest on. */
  readonly recognised?: Recognition
  /** For `audit`: what `--rule` and `--severity` hide, and how many frozen load balancers with it. */
  readonly filteredOut?: { readonly findings: readonly Finding[]; readonly frozen: number }
  /** For `audit`: how many of the reviewed objects are on a frozen load balancer. */
  readonly stuck?: number
  /** Input that could not be read, and so was not reviewed. */
  readonly errors: readonly InputError[]
}

export interface Style {
  readonly colour: boolean
  /** Warnings fail too. */
  readonly strict: boolean
}

export function fails({ severity }: Finding, strict: boolean): boolean {
  return severity === 'deny' || (strict && severity === 'warn')
}

/** One finding for each object, also where they share a cause. */
export function unfolded(findings: readonly PlacedFinding[]): PlacedFinding[] {
  return findings.flatMap(finding => finding.unfold?.() ?? finding)
}

export function labelOf({ kind, key }: Resource): string {
  return `${kind} ${key}`
}

export function placeOf({ file, line, column }: Position): string {
  return `${file}:${line}:${column}`
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter(finding => finding.severity === severity).length
}

/** The rule with the most denials first. */
export function tallyByRule(
  findings: readonly Finding[],
): { rule: string; deny: number; warn: number; namespaces: number }[] {
  return [...groupBy(findings, ({ rule }) => rule)]
    .map(([rule, own]) => ({
      rule,
      deny: countOf(own, 'deny'),
      warn: countOf(own, 'warn'),
      namespaces: new Set(own.map(({ object }) => object.namespace)).size,
    }))
    .sort((a, b) => b.deny - a.deny || b.warn - a.warn || compareText(a.rule, b.rule))
}

/** False for standard input. */
export function isFile(name: string): boolean {
  return name !== '<stdin>'
}

/** CI services match files by their path from the root of the checkout, with forward slashes. */
export function relativePath(file: string): string {
  return relative('.', file).split(sep).join('/') || '.'
}
