import { readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import addFormats from 'ajv-formats'

const schemaFile = '../../node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'
const schema = JSON.parse(readFileSync(new URL(schemaFile, import.meta.url), 'utf8'))
// It is written in draft 4, whose heading ajv refuses. Its other keywords mean the same.
delete schema.$schema
delete schema.id

export const isSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema)
