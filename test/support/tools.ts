import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'

/** The real programs that end-to-end tests and the benchmark run, with the conda-forge package of each. */
const PACKAGES = {
  actionlint: 'actionlint=1.7.12',
  etcd: 'etcd',
  helm: 'kubernetes-helm=4.2.0',
  'kube-apiserver': 'kubernetes-server=1.34.3',
  kubectl: 'kubernetes-client=1.34.3',
  kustomize: 'kustomize=5.8.1',
  opa: 'opa=1.17.0',
  prometheus: 'prometheus=2.34.0',
  traefik: 'traefik=3.7.1',
}
const FOR_TESTS = Object.keys(PACKAGES).filter(tool => tool !== 'opa')

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ingress-guard')

function prefixOf(tool) {
  return join(CACHE, PACKAGES[tool].replace('=', '-'))
}

function findIn(folders, name) {
  return folders
    .filter(Boolean)
    .map(folder => join(folder, name))
    .find(existsSync)
}

const onPath = (process.env.PATH ?? '').split(delimiter)

export function findTool(tool) {
  return findIn([process.env.KUBEBUILDER_ASSETS, ...onPath, join(prefixOf(tool), 'bin')], tool)
}

export function installMissingTools(tools = FOR_TESTS) {
  const micromamba = findIn(onPath, 'micromamba')
  for (const tool of micromamba ? tools.filter(name => !findTool(name)) : []) {
    console.error(`Installing ${PACKAGES[tool]} from conda-forge into ${CACHE}`)
    const args = [
      'create',
      '--yes',
      '--quiet',
      '--override-channels',
      '-c',
      'conda-forge',
      '-p',
      prefixOf(tool),
      PACKAGES[tool],
    ]
    try {
      execFileSync(micromamba, args, { stdio: ['ignore', 'ignore', 'inherit'] })
    } catch {
      console.error(`micromamba could not install ${PACKAGES[tool]}`)
    }
  }
}

/** Why tests that need these tools cannot run, if they cannot. */
export function whyMissing(tools = FOR_TESTS) {
  const missing = tools.filter(tool => !findTool(tool))
  if (missing.length === 0) return undefined
  return `${missing.join(', ')} not found. Put them on PATH or in KUBEBUILDER_ASSETS, or install micromamba and run the tests again.`
}

/** Options for `t.test`. In CI a missing tool fails the test file. */
export function needsOnly(...tools) {
  const reason = whyMissing(tools)
  if (reason && process.env.CI === 'true') throw new Error(reason)
  return { skip: reason ?? false, timeout: 600_000 }
}

/** The same, for a test that starts a control plane. */
export function needs(...tools) {
  return needsOnly('etcd', 'kube-apiserver', 'kubectl', ...tools)
}
