import fc from 'fast-check'
import t from 'tap'
import { argoDeployers } from '../../src/render/argo/index.js'
import { GoTemplates } from '../../src/render/argo/sets/go-template.js'
import { Unbuildable } from '../../src/render/declaration.js'
import type { Declared } from '../../src/render/deployer.js'
import type { Mapping } from '../../src/render/sources.js'
import { checkout, deployed, ELSEWHERE, HERE } from '../support/deployers.js'

const { read } = checkout(argoDeployers, {
  'apps/My_Shop/a.yaml': '',
  'apps/blog/a.yaml': '',
  'apps/blog/inner/a.yaml': '',
  'apps/.hidden/a.yaml': '',
  'clusters/eu/prod/config.json': '{"cluster": {"name": "eu", "size": 3}, "apps": [{"app": "a"}, {"app": "b"}]}',
  'clusters/us/config.json': '[{"cluster": {"name": "us1"}}, {"cluster": {"name": "us2"}}]',
})

function applicationSet(generators: readonly Mapping[], name: string, more: Mapping = {}): Declared {
  const spec = { source: { repoURL: HERE, path: 'apps/blog' }, destination: { name: 'prod', namespace: 'web' } }
  return read(
    deployed('ApplicationSet', 'set', { spec: { generators, template: { metadata: { name }, spec }, ...more } }),
  )
}

const list = (...elements: Mapping[]): Mapping => ({ list: { elements } })
const git = (options: Mapping): Mapping => ({ git: { repoURL: HERE, ...options } })
const matrix = (...generators: Mapping[]): Mapping => ({ matrix: { generators } })
const apps = git({ directories: [{ path: 'apps/*' }] })
const eu = git({ files: [{ path: 'clusters/eu/prod/config.json' }] })
const GO = { goTemplate: true }

const generated: [generator: Mapping, name: string, names: string[], more?: Mapping][] = [
  [list({ a: 'x', values: { b: 'y' } }), '{{a}}-{{ values.b }}-{{other}}', ['x-y-{{other}}']],
  [apps, '{{path}} {{path[0]}} {{path.basenameNormalized}}', ['apps/My_Shop apps my-shop', 'apps/blog apps blog']],
  [apps, '{{ index .path.segments 1 | lower }}', ['my_shop', 'blog'], GO],
  [
    git({ directories: [{ path: 'apps/M*', exclude: true }, { path: 'apps/**' }], pathParamPrefix: 'p' }),
    '{{p.path}}',
    ['apps/blog'],
  ],
  [git({ files: [{ path: 'clusters/*.json' }] }), '{{cluster.name}}', ['eu', 'us1', 'us2']],
  [eu, '{{cluster.size}} {{apps.1.app}} {{path}} {{path.filename}}', ['3 b clusters/eu/prod config.json']],
  [{ ...list({ env: 'dev' }, { env: 'prod' }), selector: { matchLabels: { env: 'prod' } } }, '{{env}}', ['prod']],
  [matrix(list({ a: '1' }, { a: '2' }), list({ b: 'x' }, { b: '{{a}}' })), '{{a}}{{b}}', ['1x', '11', '2x', '22']],
  [
    matrix(eu, { list: { elements: [], elementsYaml: '{{ .apps | toJson }}' } }),
    '{{.cluster.name}}-{{.app}}',
    ['eu-a', 'eu-b'],
    GO,
  ],
  [
    matrix(
      list({ app: 'blog' }),
      git({ directories: [{ path: 'apps/{{.app}}/*' }], values: { v: '{{.app}}-{{.path.basename}}' } }),
    ),
    '{{.values.v}}',
    ['blog-inner'],
    GO,
  ],
  [
    {
      merge: {
        mergeKeys: ['k'],
        generators: [list({ k: 'a', v: '1' }, { k: 'b', v: '1' }), list({ k: 'b', v: '2' }, { k: 'c' })],
      },
    },
    '{{k}}{{v}}',
    ['a1', 'b2'],
  ],
  [
    list({ a: 'x' }, {}),
    'plain',
    ['x', 'plain'],
    { ...GO, templatePatch: '{{- if .a }}\nmetadata:\n  name: {{ .a }}\n{{- end }}' },
  ],
]
for (const [generator, name, names, more] of generated) {
  const declared = applicationSet([generator], name, more)
  t.same(
    [declared.apps.map(app => app.name), declared.omissions],
    [names.map(one => `Application ops/${one}`), []],
    name,
  )
}

const template = { metadata: {}, spec: { destination: { name: '', namespace: '{{a}}' } } }
t.match(applicationSet([{ list: { elements: [{ a: 'own' }], template } }, { clusters: {} }], 'shop'), {
  apps: [{ namespace: 'own', destination: 'prod' }],
  omissions: [{ reason: /The clusters generator/ }],
})

const hundred = list(...Array.from({ length: 100 }, (_, at) => ({ at: String(at) })))
const omitted: [generator: Mapping, name: string, reason: RegExp, more?: Mapping][] = [
  [matrix(apps, { pullRequest: {} }), 'a', /The pullRequest generator/],
  [git({ repoURL: ELSEWHERE, directories: [{ path: 'apps/*' }] }), 'a', /another git repository/],
  [matrix(hundred, matrix(hundred, hundred)), 'a', /limit of 2000/],
  [matrix(apps), 'a', /spec\.generators\[0\]\.matrix\.generators/],
  [list({}), '{{ sha1sum "a" }}', /the function "sha1sum" is not known/, GO],
  [list({}), '{{ .a }}', /no parameter is named "a"/, { ...GO, goTemplateOptions: ['missingkey=error'] }],
]
for (const [generator, name, reason, more] of omitted) {
  const declared = applicationSet([generator], name, more)
  t.match([declared.apps.length, declared.omissions], [0, [{ reason }]], String(reason))
}
t.same(applicationSet([git({ directories: [{ path: '../*' }] })], 'a').apps, [], 'nothing outside the repository')

const data = { name: 'My_Shop', none: '', items: ['a', 'b'], map: { b: 2, a: 1 }, many: Array<number>(200).fill(1) }
const render = (text: string): string => new GoTemplates(false).render(text, data)

for (const [text, expected] of [
  ['a {{- .name -}} \n b{{/* "note */}}', 'aMy_Shopb'],
  ['{{ .gone }} {{ .gone.too }} {{ .items }} {{ .constructor }}', '<no value> <no value> [a b] <no value>'],
  ['{{ .none | default "}}" }} {{ default `x` .name | normalize }}', '}} my-shop'],
  ['{{ printf "%s-%d" (index .items 1) (.map).a | replace "-" "." | upper }}', 'B.1'],
  ['{{ if .none }}a{{ else if eq .name "x" "My_Shop" }}b{{ else }}c{{ end }}d', 'bd'],
  ['{{ range $k, $v := .map }}{{ $k }}={{ $v }}{{ $.none }},{{ end }}', 'a=1,b=2,'],
  ['{{ range .gone }}a{{ else }}b{{ end }}{{ with .map }}{{ .a }}{{ end }}', 'b1'],
  ['{{ $n := .name | trunc 2 }}{{ if true }}{{ $n | quote }}{{ end }}', '"My"'],
  ['{{ and .none (index .items 9) }}{{ or .none "b" }}{{ dig "map" "c" "d" "e" . }}', 'be'],
  ['x:{{ toYaml .items | nindent 2 }}', 'x:\n  - a\n  - b'],
] as const)
  t.equal(render(text), expected, text)

for (const text of [
  '{{ .name',
  '{{ if .name }}',
  '{{ end }}',
  '{{ (.name }}',
  '{{ .gone | lower }}',
  '{{ index .items 2 }}',
  '{{ $n := 1 }}{{ $n = 2 }}',
  '{{ indent 999999999 "a" }}',
  '{{ range $.many }}'.repeat(4) + '{{ end }}'.repeat(4),
])
  t.throws(() => render(text), /template of an ApplicationSet cannot be evaluated/, text)

const words =
  '{{ }} {{- -}} if else end range with ( ) | := $a $ . .name .items .map 1 -1 "a" " ` index dig trunc nindent join'
const total = fc.property(fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 8 }), tokens => {
  try {
    return typeof render(`{{ ${tokens.join(' ')} }}`) === 'string'
  } catch (error) {
    return error instanceof Unbuildable
  }
})
t.doesNotThrow(() => fc.assert(total, { seed: 1, numRuns: 2000 }), 'any template gives text or a reason')
