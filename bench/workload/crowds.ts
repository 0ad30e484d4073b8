import { appNumber, type App } from './apps.js'
import { classNamed } from './classes.js'

/** Apps that all meet in one place. Their numbers follow those of any ordinary cluster. */

const FIRST = 1_000_000
export const ON_ONE_HOST = 2000
export const IN_ONE_GROUP = 500

function crowd(seed: number, first: number, count: number, change: (app: App) => Partial<App>): App[] {
  return Array.from({ length: count }, (_, index) => {
    const app = appNumber(seed, first + index)
    return { ...app, routeKind: undefined, ...change(app) }
  })
}

/** F5 is not among them: it gives a host to one Ingress. */
export const HOST_SHARING_CLASSES = ['nginx', 'alb', 'traefik', 'kong', 'contour', 'azure-application-gateway', 'ngrok']

export function onOneHost(seed: number, className: string): App[] {
  const first = FIRST + ON_ONE_HOST * (1 + HOST_SHARING_CLASSES.indexOf(className))
  return crowd(seed, first, ON_ONE_HOST, ({ name, namespace, variant }) => ({
    class: classNamed(className),
    // ngrok gives a host to one namespace.
    namespace: className === 'ngrok' ? 'gateway' : namespace,
    host: `${className}.gateway.example.com`,
    paths: [`/${name}`],
    group: 'gateway',
    variant: variant || 1,
  }))
}

export function inOneGroup(seed: number): App[] {
  return crowd(seed, FIRST, IN_ONE_GROUP, ({ variant }) => ({
    class: classNamed('alb'),
    group: 'shared',
    variant: variant || 1,
  }))
}
