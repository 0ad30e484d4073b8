import { buildProgram, runGuarded } from '../../dist/cli/program.js'
import { createCatalogue } from '../../dist/engine/catalogue.js'
import { DEFAULT_TIMING } from '../../dist/kube/timing.js'
import { plugins } from '../../dist/plugins.js'

// The program, with one more rule, which throws on an object named `cursed`.
const failing = {
  id: 'failing',
  severity: 'warn',
  harms: 'self',
  object({ name }) {
    if (name === 'cursed') throw new Error('a bug')
    return []
  },
}
const catalogue = createCatalogue([...plugins, { id: 'failing', title: 'Failing', rules: [failing] }])
const timing = { ...DEFAULT_TIMING, ...JSON.parse(process.env.TIMING) }
await runGuarded(() => buildProgram({ catalogue, timing }).parseAsync())
