import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fixInput } from '../../src/cli/check/fix.js'
import { readInput } from '../../src/cli/check/read-input.js'
import { reviewInput } from '../../src/cli/check/review-input.js'
import { builtInCatalogue as catalogue } from '../../src/plugins.js'
import { ClusterStore } from '../../src/store/store.js'

export const NGINX = 'nginx.ingress.kubernetes.io/'

/** An Ingress as people write it. `annotations` starts right behind the colon. */
export function site(annotations, name = 'site') {
  return `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: ${name}
  annotations:${annotations}
spec:
  ingressClassName: nginx
  rules:
    - host: ${name}.example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
`
}

export const annotated = (pair, name?) => site(`\n    ${NGINX}${pair}`, name)

/** `check` in this process, on paths below `folder`. */
export async function checkIn(folder, { paths = ['.'], store = new ClusterStore(catalogue), ...flags } = {}) {
  const given = paths.map(path => join(folder, path))
  const options = { format: 'text', namespace: 'default', renderTimeout: 60, offline: true, ...flags }
  const review = input => reviewInput(input, store, { mutated: true, now: 0 })
  const lines = []
  const say = line => lines.push(line.replace(`${folder}/`, ''))
  const input = await readInput(given, options, catalogue)
  const report = flags.fix ? await fixInput(input, { paths: given, options, catalogue, review, say }) : review(input)
  return { report, said: lines.join('\n'), read: name => readFileSync(join(folder, name), 'utf8') }
}

export const fixIn = (folder, options = {}) => checkIn(folder, { ...options, fix: true })
