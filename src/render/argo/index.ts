import { declare } from '../declaration.js'
import type { Deployer } from '../deployer.js'
import { readApplication } from './application.js'
import { readApplicationSet } from './sets/application-set.js'

const group = 'argoproj.io'

export const argoDeployers: readonly Deployer[] = [
  {
    group,
    kind: 'Application',
    read: (object, { repository }) => declare(object, attempt => readApplication(object, repository, attempt)),
  },
  {
    group,
    kind: 'ApplicationSet',
    read: (object, { repository }) => declare(object, attempt => readApplicationSet(object, repository, attempt)),
  },
]
