import { readFileSync } from 'node:fs'
import semver from 'semver'
import t from 'tap'

const { engines } = JSON.parse(readFileSync('package.json', 'utf8'))
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
const pathsWhere = isWanted => Object.keys(packages).filter(path => isWanted(packages[path]))

// `overrides` in package.json holds ESLint's cache back for this, and `light-my-request` a dependency of Fastify.
t.test('every locked package runs on every Node that we support', async t => {
  t.ok(semver.satisfies('20.19.0', engines.node))
  t.strictSame(
    pathsWhere(locked => !semver.subset(engines.node, locked.engines?.node ?? '*')),
    [],
  )
})

t.test('no package of the image is built for one architecture', async t => {
  const isNative = ({ os, cpu, hasInstallScript }) => os || cpu || hasInstallScript
  t.strictSame(
    pathsWhere(locked => !locked.dev && isNative(locked)),
    [],
  )
})
