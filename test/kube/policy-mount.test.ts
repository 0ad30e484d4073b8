import t from 'tap'
import { containerShape, policyMountOf } from '../../src/kube/policy-mount.js'

const volumes = [
  { name: 'ca', configMap: { name: 'ca' } },
  { name: 'plain', configMap: { name: 'rules' } },
  { name: 'mapped', configMap: { name: 'rules', items: [{ key: 'prod', path: 'p.yaml' }] } },
  { name: 'hidden', secret: { secretName: 'rules' } },
]
const args = ['serve', '--policy', '/etc/p/p.yaml']
const at = (name, mountPath, subPath?) => ({ name, mountPath, subPath })

t.test('the key of the ConfigMap that serve reads', async t => {
  const rows = [
    [{ args, volumeMounts: [at('ca', '/etc'), at('plain', '/etc/p/')] }, 'p.yaml'],
    [{ args, volumeMounts: [at('mapped', '/etc/p')] }, 'prod'],
    [{ args, volumeMounts: [at('plain', '/etc/p/p.yaml', 'prod')] }, 'prod'],
    [{ env: [{ name: 'INGRESS_GUARD_POLICY', value: '/p/x' }], volumeMounts: [at('plain', '/p')] }, 'x'],
    [{ args, volumeMounts: [at('hidden', '/etc/p')] }, undefined],
    [{ args, volumeMounts: [at('plain', '/etc/p/p')] }, undefined],
    [{ env: [{ name: 'INGRESS_GUARD_POLICY' }] }, undefined],
  ]
  for (const [container, key] of rows)
    t.strictSame(policyMountOf(containerShape.parse(container), volumes).source, key && { configMap: 'rules', key })
  t.equal(policyMountOf(containerShape.parse({ args: ['serve'] }), volumes), undefined)
})
