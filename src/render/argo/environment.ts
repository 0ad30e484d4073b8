import type { Repository } from '../repository.js'
import type { ApplicationSpec, ArgoSource } from './schema.js'

export interface Application {
  readonly name: string
  readonly spec: ApplicationSpec
  readonly repository: Repository
}

/** Stands for the commit. The real one would make every revision differ from its base. */
const REVISION = 'abcdef0123456789abcdef0123456789abcdef01'

/** Fills in the variables of Argo CD's build environment. Any other variable becomes empty. */
export function expander({ name, spec }: Application, source: ArgoSource): (text: string) => string {
  const variables = new Map([
    ['$', '$'],
    ['ARGOCD_APP_NAME', name],
    ['ARGOCD_APP_NAMESPACE', spec.destination.namespace],
    ['ARGOCD_APP_PROJECT_NAME', spec.project],
    ['ARGOCD_APP_REVISION', REVISION],
    ['ARGOCD_APP_REVISION_SHORT', REVISION.slice(0, 7)],
    ['ARGOCD_APP_REVISION_SHORT_8', REVISION.slice(0, 8)],
    ['ARGOCD_APP_SOURCE_REPO_URL', source.repoURL],
    ['ARGOCD_APP_SOURCE_PATH', source.path],
    ['ARGOCD_APP_SOURCE_TARGET_REVISION', source.targetRevision],
  ])
  return text =>
    text.replace(
      /\$(?:\{([^{}]*)\}|([*#$@!?\d-]|\w+))/g,
      (_, braced: string | undefined, bare: string) => variables.get(braced ?? bare) ?? '',
    )
}
