import t from 'tap'
import { parseManifests } from '../../src/input/manifests.js'

const parse = text => parseManifests({ name: 'f.yaml', text, discovered: false }, 'shop')
const head = 'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n'

t.test('reads as kubectl does', async t => {
  const rows = [
    ['empty documents and null maps', `---\n# none\n---\n${head}  annotations:\nspec:\n`, {}],
    ['dates and times stay text', `${head}  annotations: {a: 2025-01-01, b: 1:30}`, { a: '2025-01-01', b: '1:30' }],
    ['the last repeated key wins', `${head}  annotations: {a: x, a: z}`, { a: 'z' }],
    ['merge keys', `${head}  labels: &l {a: x}\n  annotations: {<<: *l, b: z}`, { a: 'x', b: 'z' }],
    ['a typed list', '{"apiVersion": "v1", "kind": "ServiceList", "items": [{"metadata": {"name": "web"}}]}', {}],
    ['unrelated kinds', `apiVersion: serving.knative.dev/v1\nkind: Service\n---\n${head}`, {}],
  ]
  for (const [name, text, annotations] of rows) {
    const { resources, errors } = parse(text)
    const read = resources.map(({ resource }) => [resource.key, Object.fromEntries(resource.annotations)])
    t.strictSame({ read, errors }, { read: [['shop/web', annotations]], errors: [] }, name)
  }
})

t.test('names the file, the line and the cause', async t => {
  const rows = [
    [
      `${head}  annotations:\n    a.b/c: on`,
      /^f.yaml:6: Service: metadata.annotations\[a.b\/c\]: expected a string; put the value in quotes/,
    ],
    [`${head}spec:\n  ports:\n    - port: "80"`, /^f.yaml:7: Service: spec.ports\[0\].port: expected number/],
    ['apiVersion: extensions/v1beta1\nkind: Ingress', /^f.yaml:1: .*Use networking.k8s.io\/v1/],
    ['metadata: {name: web}', /^f.yaml:1: .*no kind/],
    [`${head}  labels: *nowhere`, /^f.yaml:\d: .*alias/],
  ]
  for (const [text, message] of rows)
    t.match(
      parse(text).errors.map(error => error.message),
      [message],
    )
})
