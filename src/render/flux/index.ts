import { declare } from '../declaration.js'
import type { Deployer } from '../deployer.js'
import { readHelmRelease } from './helm-release.js'
import { readKustomization } from './kustomization.js'

export const fluxDeployers: readonly Deployer[] = [
  {
    group: 'kustomize.toolkit.fluxcd.io',
    kind: 'Kustomization',
    read: (object, context) => declare(object, () => [readKustomization(object, context)]),
  },
  {
    group: 'helm.toolkit.fluxcd.io',
    kind: 'HelmRelease',
    read: (object, context) => declare(object, () => [readHelmRelease(object, context)]),
  },
]
