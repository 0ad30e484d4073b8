/** Reads the files of a repository as they stand, and says what else is there. */
import { basename, dirname } from 'node:path'
import { readListed, type Listed, type Listing, type TextFile } from './files.js'
import { InputError } from './input-error.js'
import { isKustomizationFile, Layout } from './layout.js'
import { noManifests, parseManifests, type Manifests, type Reading } from './manifests.js'
import type { Omission } from './omissions.js'
import { omissionsAmong, PIPE_IT } from './other-kinds.js'
import { UNRENDERED } from './templates.js'
import { UnfilledError } from './unfilled.js'

export interface Plain extends Manifests {
  readonly omissions: Omission[]
}

const REASONS = {
  chart:
    'A Helm chart is not reviewed as it stands. Add --render, or run: helm template RELEASE CHART | ingress-guard check -',
  patch: 'A kustomize patch is not a whole object. Add --render to review what it makes of its base.',
  kustomization: 'A kustomization is not applied: only the files that it lists are reviewed. Add --render to build it.',
  template: `An unrendered template ({{ ... }}). Render it with its own tool, and ${PIPE_IT}`,
}

/** What a kustomization may say without changing what its files hold. */
const LISTING_FIELDS = new Set(['apiVersion', 'kind', 'metadata', 'resources', 'bases', 'buildMetadata', 'images'])

/** An object that cannot be read only for an unfilled variable is no error. */
export function sortUnfilled(errors: readonly InputError[]): Pick<Plain, 'errors' | 'omissions'> {
  return {
    errors: errors.filter(error => !(error instanceof UnfilledError)),
    omissions: errors
      .filter(error => error instanceof UnfilledError)
      .map(({ file, reason, undecoded }) => ({ reason: `${reason}.`, path: file, undecoded })),
  }
}

/** Leaves out the whole file: its other documents may be branches of a condition, of which only one is ever applied. */
export function asTemplate(errors: readonly InputError[]): Omission | undefined {
  const error = errors.find(({ reason }) => reason.endsWith(UNRENDERED))
  return error && { reason: REASONS.template, path: error.file, isUnrendered: true }
}

/** In a file that the user named, a template is an error. */
export function parsePlain(file: TextFile, reading: Reading, generated: Map<string, number>): Plain {
  const found = parseManifests(file, reading, noManifests(), generated)
  const template = file.discovered ? asTemplate(found.errors) : undefined
  if (template) return { ...noManifests(), omissions: [template] }
  return { ...found, ...sortUnfilled(found.errors) }
}

/** Undefined for a file that is to be read. */
function passedOver({ path, discovered }: Listed, layout: Layout): Omission[] | undefined {
  if (path === '-') return undefined
  const chart = discovered ? layout.chartOf(path) : undefined
  if (chart !== undefined) return [{ reason: REASONS.chart, path: chart, isUnrendered: true }]
  // A chart that only gathers others has no templates.
  if (discovered && basename(path) === 'Chart.yaml')
    return [{ reason: REASONS.chart, path: dirname(path), isUnrendered: true }]
  const kustomization = isKustomizationFile(path) ? layout.kustomizationIn(dirname(path)) : undefined
  // People give Flux's Kustomization objects that file name too.
  if (kustomization && !('spec' in kustomization.fields)) {
    const { fields, remotes } = kustomization
    const onlyLists = remotes.length === 0 && Object.keys(fields).every(field => LISTING_FIELDS.has(field))
    return onlyLists ? [] : [{ reason: REASONS.kustomization, path }]
  }
  const role = layout.roleOf(path)
  if (role === 'patch') return [{ reason: REASONS.patch, path }]
  return role === 'data' && discovered ? [] : undefined
}

export function joinPlain(parts: readonly Plain[]): Plain {
  return {
    resources: parts.flatMap(({ resources }) => resources),
    others: parts.flatMap(({ others }) => others),
    errors: parts.flatMap(({ errors }) => errors),
    omissions: parts.flatMap(({ omissions }) => omissions),
  }
}

export async function readTree({ files }: Listing, reading: Reading, onFile?: (done: number) => void): Promise<Plain> {
  const layout = new Layout(files.map(({ path }) => path))
  const generated = new Map<string, number>()
  const parts: Plain[] = []
  for (const listed of files) {
    onFile?.(parts.length)
    const omissions = passedOver(listed, layout)
    const file = omissions ? undefined : await readListed(listed)
    if (!file) parts.push({ ...noManifests(), omissions: omissions ?? [] })
    else if (file instanceof InputError) parts.push({ ...noManifests(), errors: [file], omissions: [] })
    else parts.push(parsePlain(file, reading, generated))
  }
  const whole = joinPlain(parts)
  return { ...whole, omissions: [...whole.omissions, ...omissionsAmong(whole.others, false)] }
}
