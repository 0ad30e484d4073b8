import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { MapDocument } from '../../explain/map/model.js'

/** What bundle.js made of src/page. */
function asset(name: string): Promise<string> {
  // By name, since the bundle puts this code at another depth.
  const root = dirname(createRequire(import.meta.url).resolve('ingress-guard/package.json'))
  return readFile(join(root, 'dist/page', name), 'utf8')
}

function allowed(content: string): string {
  return `'sha256-${createHash('sha256').update(content).digest('base64')}'`
}

/** The whole page. Objects' text is only in its JSON, where `toShow` gets every string. */
export async function htmlOf(map: MapDocument, toShow: (text: string) => string): Promise<string> {
  const [script, style] = await Promise.all([asset('map.js'), asset('map.css')])
  const json = JSON.stringify(map, (_key, value: unknown) => (typeof value === 'string' ? toShow(value) : value))
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; base-uri 'none'; form-action 'none'`
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Route map</title>
<style>${style}</style>
</head>
<body>
<div id="page">This route map is drawn by a script. Save the file, and open it in a current browser.</div>
<script type="application/json" id="map">${json.replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`
}
