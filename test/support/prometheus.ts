import { join } from 'node:path'
import { folderWith } from './folder.js'
import { eventually, freePorts, start } from './process.js'
import { findTool } from './tools.js'

const SELECTOR = /\w+\{[^}]*\}/g
const GROUPING = /\b(?:by|on|without|ignoring) *\(([^)]*)\)/g

/** A real Prometheus on loopback. It labels its targets as the chart's ServiceMonitor would. */
export async function startPrometheus(t, targets: string[], groups) {
  const [port] = await freePorts(1)
  const labels = { namespace: 'ingress-guard' }
  const folder = folderWith({
    'rules.yaml': JSON.stringify({ groups }),
    'prometheus.yaml': JSON.stringify({
      global: { scrape_interval: '1s', evaluation_interval: '1s' },
      rule_files: ['rules.yaml'],
      scrape_configs: [{ job_name: 'ingress-guard', static_configs: [{ targets, labels }] }],
    }),
  })
  const running = start(findTool('prometheus'), [
    `--config.file=${join(folder, 'prometheus.yaml')}`,
    `--storage.tsdb.path=${join(folder, 'data')}`,
    `--web.listen-address=127.0.0.1:${port}`,
  ])
  t.teardown(() => running.stop())
  const api = async (path, parameters = {}) => {
    const reply = await fetch(`http://127.0.0.1:${port}/api/v1/${path}?${new URLSearchParams(parameters).toString()}`)
    const { data, error } = await reply.json()
    if (error) throw new Error(error)
    return data
  }
  const query = async expr => (await api('query', { query: expr })).result
  const ended = running.ended.then(() => running.stderr)
  const failure = await eventually('Prometheus to start', () => Promise.race([ended, api('rules')]))
  if (typeof failure === 'string') throw new Error(failure)

  /** What a query names that no series has. Prometheus itself answers a misspelt name with an empty result. */
  const unknownIn = async (expr: string) => {
    await query(expr)
    const unknown = expr.replace(SELECTOR, '').match(/\b(?:ingress|process)_\w+/g) ?? []
    const grouped = [...expr.matchAll(GROUPING)].flatMap(([, names]) => names.match(/\w+/g))
    for (const selector of new Set(expr.match(SELECTOR))) {
      const series = await query(selector)
      // `label!="value"` also matches where there is no such label.
      const named = [...grouped, ...(selector.match(/\w+(?=[=!]~?=?")/g) ?? [])]
      if (series.length === 0) unknown.push(selector)
      else unknown.push(...named.filter(label => !series.some(({ metric }) => label in metric)))
    }
    return unknown
  }
  return { api, query, unknownIn }
}
