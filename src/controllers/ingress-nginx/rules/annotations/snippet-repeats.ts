import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { deployment, manifest } from '../../../../toolkit/examples.js'
import { installationsServing } from '../../../../toolkit/installation/installations.js'
import { FROZEN } from '../../claims.js'
import { nginxIngress } from '../../examples.js'
import { settingsOf } from '../../installation/workload.js'
import { regexMode } from '../../regex-mode.js'
import { fieldOf, setting } from '../../settings.js'
import { SNIPPET_KEY } from '../triggers.js'

/** Directives that nginx takes once in a location and that the template writes into each, each with its annotation. */
const SET_ONCE = new Map([
  ['client_max_body_size', 'proxy-body-size'],
  ['port_in_redirect', 'use-port-in-redirects'],
  ['proxy_pass', 'upstream-vhost and an ExternalName Service'],
  ...[
    'buffer_size',
    'buffering',
    'connect_timeout',
    'http_version',
    'read_timeout',
    'request_buffering',
    'send_timeout',
  ].map(name => [`proxy_${name}`, `proxy-${name.replace('_', '-')}`] as const),
  ['proxy_buffers', 'proxy-buffers-number'],
])

const TOKEN = /#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{};]|(?:\$\{\w+\}|[^\s{};])+/g

/** The words of each statement outside any block, and of each block's head. */
function outerStatements(snippet = ''): string[][] {
  const statements: string[][] = []
  let words: string[] = []
  let depth = 0
  for (const token of snippet.match(TOKEN) ?? []) {
    if (token.startsWith('#')) continue
    if (!'{};'.includes(token)) words.push(token.replace(/^["']|["']$/g, ''))
    else {
      if (depth === 0) statements.push(words)
      words = []
      depth += token === '{' ? 1 : token === '}' ? -1 : 0
    }
  }
  return statements
}

/** The template leaves client_max_body_size out where its value is no size. */
function lacksBodySize(bound: BoundIngress, cluster: ClusterView): boolean {
  return installationsServing(bound, cluster).some(found => {
    const size = setting(bound, 'proxy-body-size') ?? settingsOf(found, cluster)?.get('proxy-body-size')
    return size !== undefined && !/^\d+[kmg]?$/i.test(size.trim())
  })
}

function* inLocation(bound: BoundIngress, cluster: ClusterView): Iterable<Fault> {
  const field = fieldOf(bound, 'configuration-snippet')
  const isProxied = /^(https?|auto_http)?$/i.test(setting(bound, 'backend-protocol') ?? '')
  for (const [name = '', header] of outerStatements(setting(bound, 'configuration-snippet'))) {
    if (name === 'client_max_body_size' && lacksBodySize(bound, cluster)) continue
    const instead = isProxied || name !== 'proxy_pass' ? SET_ONCE.get(name) : undefined
    if (instead) {
      const message = `configuration-snippet sets ${name}, which the controller has already written into that location. ${FROZEN}`
      yield { subject: name, field, message, fix: `Remove it, and use ${instead}.` }
    } else if (isProxied && name === 'proxy_set_header' && header?.toLowerCase() === 'host') {
      const message = 'configuration-snippet sets Host a second time, so the backend gets two, and most answer 400.'
      yield { subject: 'Host', field, message, fix: 'Remove it, and use upstream-vhost if the host must change.' }
    }
  }
}

function* inServer(bound: BoundIngress, cluster: ClusterView): Iterable<Fault> {
  const hasRoot = outerStatements(setting(bound, 'server-snippet')).some(words => words.join(' ') === 'location /')
  if (!hasRoot || bound.ingress.spec.rules.every(({ host }) => regexMode(bound, host, cluster))) return
  yield {
    subject: 'location /',
    field: fieldOf(bound, 'server-snippet'),
    message: `server-snippet defines location /, which the controller writes for every host. ${FROZEN}`,
    fix: 'Remove that block, and put what it sets into annotations or configuration-snippet.',
  }
}

export const snippetRepeats = defineRule({
  id: 'nginx-snippet-repeats',
  severity: 'warn',
  harms: 'balancer',
  onlyIfFieldIsClean: true,
  summary: "A snippet repeats a directive, a location or the Host header of the controller's template.",
  why: 'nginx refuses a configuration with a duplicate. It only warns, as the template can be replaced.',
  source: 'kubernetes/ingress-nginx rootfs/etc/nginx/template/nginx.tmpl',
  examples: () => {
    const data = { 'allow-snippet-annotations': 'true', 'annotations-risk-level': 'Critical' }
    return {
      given: [
        deployment('edge/nginx', { image: 'ingress-nginx/controller:v1.15.1', args: ['--configmap=edge/nginx'] }),
        manifest('v1', 'ConfigMap', 'edge/nginx', {}, { data }),
      ],
      bad: [nginxIngress('shop/site', { 'configuration-snippet': 'proxy_http_version 1.1;' })],
      good: [nginxIngress('shop/site', { 'proxy-http-version': '1.1' })],
    }
  },
  wakesOn: { ingress: [SNIPPET_KEY] },
  *ingress(bound, cluster) {
    yield* inLocation(bound, cluster)
    yield* inServer(bound, cluster)
  },
})
