import { render } from 'preact'
import type { MapDocument } from '../explain/map/model.js'
import { Atlas } from './atlas.js'
import { Browse } from './browse.js'
import { Empty, Frame } from './frame.js'
import { Summary } from './summary.js'
import { linkTo, viewOf, type View } from './view.js'
import './page.css'

// A page of this many rows is drawn between two keystrokes. Paper has no pager, so it gets more.
const ROWS_ON_SCREEN = 100
const ROWS_ON_PAPER = 1000

// eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- The same build wrote it, from this type.
const map: MapDocument = JSON.parse(document.getElementById('map')?.textContent ?? '')
const atlas = new Atlas(map)
const summary = <Summary atlas={atlas} />
const root = document.getElementById('page') ?? document.body

let shown = viewOf(location.hash)

function draw(pageSize = ROWS_ON_SCREEN): void {
  const isEmpty = map.routes.length + map.findings.length === 0
  render(
    <Frame map={map}>
      {isEmpty ? <Empty /> : [summary, <Browse atlas={atlas} view={shown} pageSize={pageSize} go={go} />]}
    </Frame>,
    root,
  )
}

/** For the filters. Typing on makes no further step for Back. */
function go(view: View): void {
  const isTypingOn = Boolean(shown.q && view.q) && view.q !== shown.q
  shown = view
  draw()
  history[isTypingOn ? 'replaceState' : 'pushState'](null, '', linkTo(view))
}

/** After a link, sight and the keyboard go to what it has brought. */
function follow(): void {
  const before = shown
  shown = viewOf(location.hash)
  draw()
  const closed = linkTo({ ...shown, route: before.route }) === linkTo({ ...before, page: shown.page }) && before.route
  const route = document.getElementById(`route-${shown.route ?? (closed || '')}`)
  const isInControls = document.activeElement?.closest('.filters, .tabs nav')
  const target = route ?? (isInControls ? null : document.getElementById('browse'))
  target?.focus({ preventScroll: true })
  ;(route?.closest('li') ?? target)?.scrollIntoView({ block: route ? 'nearest' : 'start' })
}

addEventListener('hashchange', follow)
addEventListener('beforeprint', () => draw(ROWS_ON_PAPER))
addEventListener('afterprint', () => draw())
addEventListener('keydown', event => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return
  event.preventDefault()
  document.getElementById('search')?.focus()
})

document.title = `Route map: ${map.source}`
root.replaceChildren()
if (shown.route) follow()
else draw()
