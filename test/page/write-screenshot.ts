import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchBrowser, openPage } from '../support/browser.js'
import { cli } from '../support/process.js'

// `npm run screenshot`: the picture of the README, down to the end of the first load balancer.

const folder = mkdtempSync(join(tmpdir(), 'ingress-guard-'))
const browser = await launchBrowser()
try {
  const file = join(folder, 'map.html')
  const { code, stderr } = await cli(['map', '--state', 'examples/map-cluster.yaml', '--out', file])
  if (code !== 0) throw new Error(stderr)
  const { page } = await openPage(browser, file, { viewport: { width: 1280, height: 900 } })
  const { y, height } = await page.locator('.balancer-row').first().boundingBox()
  await page.screenshot({ path: 'docs/map.png', fullPage: true, clip: { x: 0, y: 0, width: 1280, height: y + height } })
} finally {
  await browser.close()
  rmSync(folder, { recursive: true })
}
