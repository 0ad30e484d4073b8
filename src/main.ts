#!/usr/bin/env node
import { buildProgram, runGuarded } from './cli/program.js'

await runGuarded(() => buildProgram().parseAsync())
