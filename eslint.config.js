import { readdirSync } from 'node:fs'
import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

// Imports point down this list.
const layers = ['cli', 'library', 'server', 'kube', 'input', 'engine', 'controllers', 'rules', 'model']
const pureLayers = layers.slice(layers.indexOf('engine'))
const controllers = readdirSync(new URL('src/controllers', import.meta.url), { withFileTypes: true })
  .filter(entry => entry.isDirectory())
  .map(entry => entry.name)

const noIo = {
  regex: '^(node:(?!util$|net$|crypto$)|pino|fastify|prom-client|@kubernetes/)',
  message: 'Nothing from engine/ down does I/O.',
}
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})/`, message })

function restrictions(layer, extra = []) {
  const above = layers.slice(0, layers.indexOf(layer))
  const patterns = [...extra]
  if (above.length > 0) patterns.push(folders(above, `${layer}/ imports only from the layers below it.`))
  if (pureLayers.includes(layer)) patterns.push(noIo)
  return { 'no-restricted-imports': ['error', { patterns }] }
}

export default defineConfig(
  { ignores: ['dist', '.tap'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { URL: 'readonly', Buffer: 'readonly', process: 'readonly' } } },
  { files: ['{test,bench}/**/*.ts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  layers.map(layer => ({ files: [`src/${layer}/**/*.ts`], rules: restrictions(layer) })),
  controllers.map(name => {
    const others = controllers.filter(other => other !== name)
    return {
      files: [`src/controllers/${name}/**/*.ts`],
      rules: restrictions('controllers', [folders(others, 'Controllers meet in the indexes of the view.')]),
    }
  }),
)
