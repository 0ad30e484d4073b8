import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import axe from 'axe-core'
import t from 'tap'
import { base, nginx } from '../explain/support.js'
import { launchBrowser, needsBrowser, openPage } from '../support/browser.js'
import { folderWith } from '../support/folder.js'
import { mapOf } from '../support/map.js'
import { cli } from '../support/process.js'

const folder = folderWith()
const EXAMPLE = ['map', '--state', 'examples/map-cluster.yaml']

async function written(name, manifests) {
  writeFileSync(join(folder, name), (await mapOf(manifests)).html)
  return join(folder, name)
}

t.test('map writes to standard output too, and names a file that it cannot write', async t => {
  t.match(await cli([...EXAMPLE, '--out', '-']), { code: 0, stdout: /^<!doctype html>[^]*<\/html>\n$/, stderr: /^$/ })
  t.match(await cli([...EXAMPLE, '--out', join(folder, 'absent/map.html')]), {
    code: 2,
    stderr: /^error: the map cannot be written: ENOENT.*absent/,
  })
})

t.test('the page in a browser', needsBrowser(), async t => {
  const example = join(folder, 'example.html')
  t.match(await cli([...EXAMPLE, '--out', example]), { code: 0, stderr: /: 7 routes and 3 findings\.\n$/ })
  const browser = await launchBrowser()
  t.teardown(() => browser.close())
  const open = async (t, file, options?) => {
    const { page, problems } = await openPage(browser, file, options)
    t.teardown(() => page.close())
    const texts = selector => page.locator(selector).allInnerTexts()
    /** Waits, as a link is followed a moment after its click. */
    const routes = async count => {
      await page.waitForFunction(wanted => document.querySelectorAll('.node.route').length === wanted, count)
      return texts('.node.route > p:last-of-type')
    }
    return { page, problems, texts, routes }
  }

  await t.test('it answers at a glance, marks the faulty hops, and asks the network for nothing', async t => {
    const { page, problems, texts } = await open(t, example)
    t.strictSame(await texts('.headline'), ['5 routes', '4 hosts', '2 faults', '1 conflict'])
    t.match(await texts('.node:is(.deny, .warn)'), [
      /marketing\/sale[^]*denial/,
      /checkout[^]*warning/,
      /reports[^]*warning/,
    ])
    t.match(await texts('.note'), [/at the route[^]*Fix: Use another host/, /at the Service/, /at the workload/])
    t.strictSame(problems, [])
    const policy = await page.locator('meta[http-equiv]').getAttribute('content')
    t.match(policy, /^default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';/)
  })

  await t.test('search and filters are in the hash, with Back and Forward', async t => {
    const { page, problems, routes, texts } = await open(t, example)
    await page.getByLabel('Search').pressSequentially('https://shop.example.com/checkout/pay')
    await routes(3)
    t.match((await texts('.node.route'))[0], /\/checkout[^]*best match/)
    await page.getByLabel('Namespace').selectOption('marketing')
    t.strictSame(await routes(1), ['Ingress marketing/sale'])
    const { hash } = new URL(page.url())
    await page.goBack()
    await routes(3)
    await page.goBack()
    await routes(7)
    t.equal(await page.getByLabel('Search').inputValue(), '')
    await page.goForward()
    await routes(3)
    t.strictSame(await (await open(t, example, { hash })).routes(1), ['Ingress marketing/sale'])

    for (const [filter, count] of Object.entries({
      'q=ORDERS-next': 1,
      'q=backend-port-missing': 1,
      'controller=Envoy+Gateway': 2,
      'reach=open': 3,
      'severity=deny': 2,
      'severity=broken': 2,
      'owners=several': 3,
      'severity=constructor&page=x&route=y': 0,
    })) {
      await page.evaluate(to => (location.hash = to), filter)
      await page.waitForFunction(to => document.querySelector('[role=status]').textContent.startsWith(to), `${count} `)
      t.equal((await routes(count)).length, count, filter)
      await page.getByText('Clear filters').click()
      await routes(7)
    }
    t.strictSame(problems, [])
  })

  await t.test('by keyboard: search, open a route, and go to the other side of its conflict', async t => {
    const { page, routes, texts } = await open(t, example)
    const tabTo = async pattern => {
      for (let presses = 0; presses < 30; presses++) {
        await page.keyboard.press('Tab')
        if (pattern.test(await page.evaluate(() => document.activeElement.textContent)))
          return page.keyboard.press('Enter')
      }
      throw new Error(`Tab does not reach ${pattern}`)
    }
    await page.keyboard.type('/marketing')
    await routes(1)
    await tabTo(/^\/, shop.example.com, Ingress marketing/)
    await page.waitForSelector('.steps')
    t.match(await texts('.steps'), [/Service edge\/nginx port 443/])
    await tabTo(/^Other side/)
    await routes(2)
    t.match(await page.evaluate(() => document.activeElement.textContent), /Ingress shop\/storefront/)
    t.match(await texts('.selected .note a'), ['Other side: Ingress marketing/sale'])
  })

  await t.test('axe finds nothing, in either theme, wide or narrow', async t => {
    const empty = await written('empty.html', [])
    t.match(await (await open(t, empty)).texts('.empty'), [/No routes to draw[^]*--context[^]*--state/])
    for (const [file, hash, colorScheme, width] of [
      [example, '#q=shop.example.com/checkout', 'light', 1360],
      [example, '', 'light', 1360],
      [example, '', 'dark', 1360],
      [example, '#tab=hosts&owners=several', 'dark', 360],
      [example, '#tab=findings', 'light', 360],
      [example, '', 'dark', 360],
      [empty, '', 'light', 360],
    ] as const) {
      const { page } = await open(t, file, { hash, colorScheme, viewport: { width, height: 900 } })
      if (file === example && !hash) {
        await page.locator('.node.route a').first().click()
        await page.waitForSelector('.steps')
      }
      await page.evaluate(axe.source)
      const { violations } = await page.evaluate('axe.run({ rules: { "target-size": { enabled: true } } })')
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)
      t.strictSame(found, [], `${hash} ${colorScheme} ${width}`)
      t.equal(await page.evaluate(() => document.documentElement.scrollWidth), width)
    }
  })

  await t.test('a long list has pages, a link finds its page, and paper gets them all', async t => {
    const many = Array.from({ length: 130 }, (_, at) => nginx(`a/r${at}`, { path: `/${1000 + at}` }))
    const file = await written('many.html', [...base, ...many])
    const { page, routes } = await open(t, file)
    await routes(100)
    await page.getByRole('link', { name: 'Next' }).click()
    t.equal((await routes(30)).at(-1), 'Ingress a/r129')
    const id = await page.locator('.node.route a').last().getAttribute('id')
    const linked = await open(t, file, { hash: `#${id.replace('-', '=')}` })
    t.match(await linked.texts('.selected .route'), [/a\/r129/])
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')))
    t.equal((await routes(130)).length, 130)
  })

  await t.test("objects' text stays text", async t => {
    const path = '/</script><img src=x onerror=alert(1)>\u202e'
    const twice = ['a/one', 'b/two'].map(key => nginx(key, { path, pathType: 'ImplementationSpecific' }))
    const { page, problems, texts } = await open(t, await written('markup.html', [...base, ...twice]))
    t.equal((await texts('.node.route code'))[0], '/</script><img src=x onerror=alert(1)>\\u{202e}')
    t.equal(await page.locator('img').count(), 0)
    t.strictSame(problems, [])
  })
})
