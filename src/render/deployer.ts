import type { Omission } from '../input/omissions.js'
import type { Repository } from './repository.js'
import type { App, Rendered } from './sources.js'

/** An object, with the namespace that it is deployed to. */
export interface Deployed extends Rendered {
  readonly kind: string
  readonly group: string
  readonly namespace: string
  readonly name: string
}

export interface DeployContext {
  readonly repository: Repository
  /** Another object that goes to the same cluster, such as a ConfigMap with values. */
  find(kind: string, namespace: string, name: string): Deployed | undefined
}

export interface Declared {
  readonly apps: readonly App[]
  /** What it deploys too, but cannot be built from here. */
  readonly omissions: readonly Omission[]
}

/** A kind whose objects make a tool deploy something. */
export interface Deployer {
  readonly group: string
  readonly kind: string
  /** Has no effects: it is called again when an object that `find` did not have turns up. */
  read(object: Deployed, context: DeployContext): Declared
}
