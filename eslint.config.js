import { readdirSync } from 'node:fs'
import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import importX from 'eslint-plugin-import-x'
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript'
import ts from 'typescript-eslint'

// Imports point down this list.
const layers = [
  'cli',
  'library',
  'server',
  'kube',
  'fix',
  'render',
  'input',
  'custom',
  'explain',
  'engine',
  'controllers',
  'addons',
  'rules',
  'store',
  'kinds',
  'toolkit',
  'model',
  'util',
]
const pureLayers = layers.slice(layers.indexOf('explain'))
const pluginsIn = layer => readdirSync(new URL(`src/${layer}`, import.meta.url))

const noIo = {
  regex: '^(node:(?!util$|net$|crypto$)|pino|fastify|prom-client|@kubernetes/)',
  message: 'Nothing from explain/ down does I/O.',
}
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})/`, message })

function restrictions(layer, extra = []) {
  const above = layers.slice(0, layers.indexOf(layer))
  const patterns = [...extra]
  if (layer !== 'cli') patterns.push({ regex: '/plugins\\.js$', message: 'Take the catalogue from the store.' })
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
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts', '.tsx'], 'import-x/resolver-next': [createTypeScriptImportResolver()] },
    rules: {
      // Imports of types do not count: they are gone at run time.
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  layers.map(layer => ({ files: [`src/${layer}/**/*.ts`], rules: restrictions(layer) })),
  {
    files: ['src/page/**/*.{ts,tsx}'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^\\.\\./(?!explain/map/model|util/)|^node:', message: 'The page runs in a browser.' }] },
      ],
    },
  },
  ['controllers', 'addons'].flatMap(layer =>
    pluginsIn(layer).map(name => {
      const others = [...pluginsIn(layer).filter(other => other !== name), 'addons']
      return {
        files: [`src/${layer}/${name}/**/*.ts`],
        rules: restrictions(layer, [folders(others, 'Plugins meet in the indexes of toolkit/shared/.')]),
      }
    }),
  ),
)
