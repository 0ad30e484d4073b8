import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { env } from 'node:process'

// npm's `prepare`. Standard output is left to `npm pack`, which prints the tarball's name there.
const run = command => execSync(command, { stdio: ['ignore', 2, 2] })

// In a global install from git, which is how pre-commit installs a hook, npm gives the clone no dependencies.
if (env.npm_config_global === 'true' && !existsSync('node_modules/typescript'))
  run('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund')
run('npm run --silent build')
