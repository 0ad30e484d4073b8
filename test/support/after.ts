import { whyMissing } from './tools.js'

const reason = whyMissing()
if (reason) console.error(`\n*** END-TO-END TESTS DID NOT RUN: ${reason} ***\n`)
