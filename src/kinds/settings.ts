import { z } from 'zod'
import type { ResourceKind } from '../model/kind.js'
import type { Settings } from '../model/records.js'
import { isMapping } from '../util/collections.js'
import { customKind, itself } from './define.js'
import { CLUSTER_SCOPED, metadata, shapeParser, toMetadata } from './schema.js'

const parse = shapeParser(z.object({ metadata }))
const ENVELOPE = ['apiVersion', 'kind', 'metadata', 'status']

/** A custom resource that configures a proxy, for a plugin's `settingsKinds`. */
export function settingsKind(
  apiVersion: string,
  kind: string,
  plural: string,
  { isClusterScoped = false, otherVersions = [] }: { isClusterScoped?: boolean; otherVersions?: string[] } = {},
): ResourceKind<Settings, 'settings'> {
  const names = customKind(apiVersion, kind, plural)
  return {
    ...names,
    otherVersions,
    hook: 'settings',
    watch: { need: 'optional' },
    knownInStateBy: 'kind',
    subjectOf: itself,
    decode: (raw, namespace) => ({
      kind,
      apiGroup: names.group,
      ...toMetadata(parse(raw).metadata, isClusterScoped ? CLUSTER_SCOPED : namespace),
      content: Object.fromEntries(Object.entries(isMapping(raw) ? raw : {}).filter(([key]) => !ENVELOPE.includes(key))),
    }),
  }
}
