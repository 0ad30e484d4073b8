import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'

const CHROMIUM =
  process.env.CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .map(folder => join(folder, 'chromium'))
    .find(existsSync)

/** Options for `t.test`. In CI a missing browser fails the test file. */
export function needsBrowser() {
  const reason = !CHROMIUM && 'chromium not found. Put it on PATH, or name it in CHROMIUM.'
  if (reason && process.env.CI === 'true') throw new Error(reason)
  return { skip: reason, timeout: 600_000 }
}

export async function launchBrowser() {
  if (!CHROMIUM) throw new Error(String(needsBrowser().skip))
  const { chromium } = await import('playwright-core')
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic']
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [...quiet, '--disable-gpu', '--disable-lcd-text', '--no-first-run'],
  })
}

/** Opens a file as a reader would. `problems` collects errors, and every request for anything else. */
export async function openPage(browser, file: string, { hash = '', ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...options })
  const url = pathToFileURL(file).href
  const problems: string[] = []
  page.on('pageerror', error => problems.push(error.message))
  page.on('console', message => message.type() === 'error' && problems.push(message.text()))
  page.on('request', request => request.url().startsWith(url) || problems.push(request.url()))
  await page.goto(url + hash)
  return { page, problems }
}
