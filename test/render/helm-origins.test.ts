import { join } from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { stringify } from 'yaml'
import { pipedOrigins } from '../../src/input/chart-origins.js'
import { fieldFinder } from '../../src/input/locate.js'
import { parseManifests } from '../../src/input/manifests.js'
import { offsetInTemplate, outlineOf } from '../../src/input/template-outline.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { folderWith } from '../support/folder.js'

const TEMPLATE = `{{- /*
kind: Ingress
*/}}
kind: Service
metadata:
  name: {{ .Release.Name }}
---
{{- if .Values.enabled }}
kind: Ingress
metadata:
  name: {{ include "name" . }}-admin
---
kind: Ingress
metadata:
  name: {{ include "name" . }}-public
  annotations:
    "example.com/a": {{ .Values.a | quote }}
    {{- toYaml .Values.annotations | nindent 4 }}
spec:
  rules:
  {{- range .Values.hosts }}
  - host: {{ . }}
    http:
      paths:
        {{- if $.Values.old }}
        - path: /old
        {{- end }}
        - path: "/api" # the API
          backend:
            {{- include "backend" $ | nindent 12 }}
        -
          path: {{ $.Values.path }}
  {{- end }}
{{- end }}
`
const rule = { host: 'a', http: { paths: [{ path: '/api', backend: { service: {} } }, { path: '/any' }] } }
const ingress = name => ({
  kind: 'Ingress',
  metadata: { name, annotations: { 'example.com/a': 'x', b: 'y' } },
  spec: { rules: [rule, rule] },
})
const shop = { 'Chart.yaml': 'name: shop', templates: { 'all.yaml': TEMPLATE } }
const printed = (source, value) => `\n# Source: ${source}\n${stringify(value)}`

t.test('a field is found at its own key, or at the nearest one around it', async t => {
  const origins = pipedOrigins(folderWith({ deploy: { any: shop } }))
  const rows = [
    [{ kind: 'Service', metadata: { name: 'web-admin' } }, 'metadata name', 6],
    [{ kind: 'Ingress', metadata: { name: 'web-admin' } }, 'metadata name', 11],
    [ingress('web-public'), 'metadata name', 15],
    [ingress('web-public'), '', 13],
    [ingress('web-public'), 'metadata annotations example.com/a', 17],
    [ingress('web-public'), 'metadata annotations b', 16],
    [ingress('web-public'), 'spec tls', 19],
    [ingress('web-public'), 'spec rules 1 host', 22],
    [ingress('web-public'), 'spec rules 0 http paths 0 path', 28],
    [ingress('web-public'), 'spec rules 0 http paths 0 backend service', 29],
    [ingress('web-public'), 'spec rules 0 http paths 1 path', 32],
    [{ kind: 'HTTPRoute' }, 'kind', 1],
  ]
  for (const [value, field, line] of rows) {
    const position = origins(printed('shop/templates/all.yaml', value))(field.split(' ').filter(Boolean))
    t.has(position, { line, source: TEMPLATE.split('\n')[line - 1], isTemplate: true }, field)
  }
})

t.test('in a template without actions, every field is where the parser has it', async () => {
  const key = fc.constantFrom('a', 'b', 'c/d')
  const leaf = fc.constantFrom('x', 'z', 1, true)
  const mapOf = value => fc.dictionary(key, value, { minKeys: 1, noNullPrototype: true })
  const list = fc.array(fc.oneof(leaf, mapOf(leaf)), { minLength: 1, maxLength: 4 })
  const fieldsOf = value =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([step, below]) => [[step], ...fieldsOf(below).map(rest => [step, ...rest])])
      : []
  const agrees = (value, indentSeq) => {
    const text = stringify(value, { indentSeq })
    const lineAt = offset => text.slice(0, offset).split('\n').length
    return fieldsOf(value).every(
      steps => lineAt(offsetInTemplate(outlineOf(text), value, steps)) === lineAt(fieldFinder(text)(steps)),
    )
  }
  fc.assert(fc.property(mapOf(fc.oneof(leaf, list, mapOf(fc.oneof(leaf, list)))), fc.boolean(), agrees), { seed: 18 })
})

t.test('a piped document belongs to the one chart that has its template', async t => {
  const parent = {
    'Chart.yaml': 'name: parent\ndependencies:\n- {name: shop, alias: web, repository: "file://../a"}\n- name: db',
  }
  const root = folderWith({ a: shop, b: { ...shop, templates: { ...shop.templates, 'more.yaml': '' } }, parent })
  const fileOf = source => pipedOrigins(root)(printed(source, ingress('web')))?.([]).file
  t.equal(fileOf('shop/templates/more.yaml'), join(root, 'b/templates/more.yaml'))
  t.equal(fileOf('parent/charts/web/templates/all.yaml'), join(root, 'a/templates/all.yaml'))
  t.equal(fileOf('parent/charts/db/templates/all.yaml'), join(root, 'parent/Chart.yaml'))
  t.equal(fileOf('shop/templates/all.yaml'), 'shop/templates/all.yaml', 'two charts have it')
  t.equal(fileOf('parent/templates/../../a/Chart.yaml'), undefined)
  t.equal(fileOf('https://example.com/all.yaml'), undefined)
})

t.test('standard input points at the template, and a saved file at itself', async t => {
  const text = `---${printed('far-away/templates/a.yaml', { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' } })}`
  const placeIn = name =>
    parseManifests(
      { name, text, discovered: false },
      { catalogue: builtInCatalogue, namespace: 'shop' },
    ).resources[0].locate('metadata.name')
  t.has(placeIn('<stdin>'), { file: 'far-away/templates/a.yaml', line: 1, isTemplate: true })
  t.strictSame(placeIn('all.yaml'), { file: 'all.yaml', line: 6, column: 3, source: '  name: web' })
})
