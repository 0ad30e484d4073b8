import type { ComponentChildren, JSX } from 'preact'
import type { MapDocument } from '../explain/map/model.js'
import { Icon } from './parts.js'

function switchTheme(): void {
  const { dataset } = document.documentElement
  const now = dataset['theme'] ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')
  dataset['theme'] = now === 'dark' ? 'light' : 'dark'
}

export function Frame({ map, children }: { map: MapDocument; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <header>
        <h1>Route map</h1>
        <p>
          {map.source} · {map.madeAt}
        </p>
        <button class="button" type="button" onClick={switchTheme}>
          <Icon name="theme" /> Light or dark
        </button>
      </header>
      <main>
        {map.notes.length > 0 && (
          <p class="hint">
            <Icon name="info" /> {map.notes.join(' ')}
          </p>
        )}
        {children}
      </main>
      <footer>
        Made by ingress-guard {map.version} from the cluster's objects: no request was sent. A denial is a fault that
        the webhook refuses in a new object. “Open to all” means that the proxy asks for no login and has no allow-list.
      </footer>
    </>
  )
}

export function Empty(): JSX.Element {
  return (
    <section class="empty">
      <h2>No routes to draw</h2>
      <p>There is no Ingress, Gateway, route or Service of type LoadBalancer here.</p>
      <dl>
        <dt>Expected some?</dt>
        <dd>
          Check the cluster with <code>kubectl config current-context</code>, choose another with <code>--context</code>
          , and leave out <code>-n</code>.
        </dd>
        <dt>Not deployed yet?</dt>
        <dd>
          Draw the manifests: <code>helm template … | ingress-guard map --state - --out map.html</code>
        </dd>
        <dt>A new cluster?</dt>
        <dd>Install an Ingress controller or a Gateway, add a route, and draw the map again.</dd>
      </dl>
    </section>
  )
}
