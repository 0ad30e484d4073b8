import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { perRecord } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import type { RemoteChart } from '../sources.js'
import { BuildError, type Workspace } from '../workspace.js'
import { runHelm } from './run.js'

const pullsOf = perRecord<Workspace, Map<string, Promise<string>>>(() => new Map())

/** `shop 1.2.0 from https://charts.example.com`, without a password in the URL. */
export function describeRemote({ repository, name, version }: RemoteChart): string {
  return `${name}${version ? ` ${version}` : ''} from ${withoutPassword(repository)}`
}

function withoutPassword(text: string): string {
  return text.replace(/\/\/[^/@\s]*@/g, '//')
}

function addressOf({ repository, name }: RemoteChart): { flags: string[]; chart: string } {
  if (/^https?:\/\//.test(repository)) return { flags: [`--repo=${repository}`], chart: name }
  if (repository.startsWith('oci://')) return { flags: [], chart: `${repository.replace(/\/$/, '')}/${name}` }
  // A name that the user gave with `helm repo add`.
  const added = /^(?:@|alias:)([\w.-]+)$/.exec(repository)?.[1]
  if (added) return { flags: [], chart: `${added}/${name}` }
  throw new BuildError(
    `${quote(withoutPassword(repository))} is no https:// or oci:// repository, and helm's plugins are not used`,
  )
}

async function download(remote: RemoteChart, workspace: Workspace): Promise<string> {
  const { flags, chart } = addressOf(remote)
  const folder = workspace.newFolder()
  if (remote.version) flags.push(`--version=${remote.version}`)
  try {
    await runHelm(workspace, 'pull', [...flags, `--destination=${folder}`], [chart])
  } catch (error) {
    // A registry that is down or private is no fault of the repository.
    throw error instanceof BuildError ? new BuildError(withoutPassword(error.message)) : error
  }
  const [archive] = readdirSync(folder)
  if (!archive) throw new BuildError('helm pull wrote no chart')
  return join(folder, archive)
}

/** The path of the chart's archive, which is downloaded once per run. */
export function pull(remote: RemoteChart, workspace: Workspace): Promise<string> {
  const pulls = pullsOf(workspace)
  const key = JSON.stringify([remote.repository.replace(/\/$/, ''), remote.name, remote.version])
  const archive = pulls.get(key) ?? download(remote, workspace)
  pulls.set(key, archive)
  return archive
}
