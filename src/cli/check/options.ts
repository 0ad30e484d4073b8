import type { Config } from '../../input/config.js'
import type { Checkout } from '../../render/checkout.js'
import type { SourceOptions } from '../cluster-source.js'
import type { ReportOptions } from '../reporting.js'

export interface CheckOptions extends SourceOptions, ReportOptions {
  readonly cluster?: boolean
  readonly filename?: readonly string[]
  readonly kustomize?: string
  readonly namespace: string
  readonly skipForeign?: boolean
  readonly exclude?: readonly string[]
  readonly config?: string
  readonly render?: boolean
  readonly offline?: boolean
  readonly renderTimeout: number
  readonly base?: string
  readonly fix?: boolean
  readonly mode?: 'enforce' | 'warn'
  /** No flag: it stands for git's answer while a copy of the repository is read. */
  readonly checkout?: Checkout
  /** No flag: the config of the working tree holds for such a copy too. */
  readonly loadedConfig?: Config
}
