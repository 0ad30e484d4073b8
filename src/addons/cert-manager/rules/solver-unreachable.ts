import { routesOfIngress } from '../../../kinds/ingress/routes.js'
import type { BoundIngress } from '../../../model/controller.js'
import type { Entrance } from '../../../model/hops.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { nginxWith } from '../../../toolkit/certificates/examples.js'
import { hopsOf } from '../../../toolkit/hops/request-path.js'
import { installationsServing } from '../../../toolkit/installation/installations.js'
import { balancerOf } from '../../../toolkit/routing/bound.js'
import { quote } from '../../../util/text.js'
import { EDIT_IN_PLACE } from '../annotations.js'
import { challengesOf, isPublic, type Challenge } from '../challenges.js'
import { acmeIssuer, httpSolver, issuedIngress, SOLVER_SOURCE } from '../examples.js'
import { whyPort80IsShut } from '../private-entrances.js'
import { describeIssuer } from '../requests.js'
import { awaitsAcme } from './triggers.js'

interface Obstacle {
  /** A clause. */
  readonly cause: string
  readonly fix: string
  /** It lies in the issuer or the controller, and not in this Ingress. */
  readonly isShared?: true
}

const IN_PLACE = `Annotate this Ingress with ${EDIT_IN_PLACE}: "true"`
// With split DNS, a public class answers the challenges of a private one.
const PRIVATE_CLASS = /internal|private|intranet|vpn|tailscale/

function entrancesOf(bound: BoundIngress, cluster: ClusterView): readonly Entrance[] {
  return hopsOf(routesOfIngress(bound), cluster).entrances
}

/** Whether the controller of the site takes the solver too. Undefined where that cannot be seen. */
function takesSolver(site: BoundIngress, solver: BoundIngress, cluster: ClusterView): boolean | undefined {
  if (solver.className === site.className && solver.via === site.via) return true
  const { classes, installation } = site.controller
  const serving = installationsServing(site, cluster)
  if (solver.via === 'none') return classes.takesClassless?.(cluster) ? true : serving.length > 0 ? false : undefined
  if (serving.length > 0) {
    const isOwnOrUnclaimed = solver.controller === site.controller || !solver.ingressClass
    return isOwnOrUnclaimed && serving.some(found => installation?.servesClass(found, solver, cluster) !== false)
  }
  if (solver.className === site.className) return true
  const mayBeOne = solver.controller === site.controller && (solver.via === 'annotation' || classes.mergesClasses)
  return mayBeOne || !site.ingressClass ? undefined : false
}

function wrongClass(site: BoundIngress, solver: BoundIngress, cluster: ClusterView): Obstacle | undefined {
  const isOtherServed = solver.ingressClass !== undefined && solver.className !== site.className
  if (isOtherServed && (PRIVATE_CLASS.test(site.className) || whyPort80IsShut(entrancesOf(site, cluster))))
    return undefined
  const has =
    solver.via === 'none'
      ? 'no class'
      : `the class ${quote(solver.className)}${solver.className === site.className ? ' in a form' : ''}`
  return {
    cause: `its solver has ${has}, which the controller of this Ingress does not take`,
    fix: `Set the solver's ${site.via === 'annotation' ? 'class' : 'ingressClassName'} to ${quote(site.className)}, or have cert-manager edit this Ingress with ${EDIT_IN_PLACE}: "true".`,
    isShared: true,
  }
}

function collision(site: BoundIngress, solver: BoundIngress, cluster: ClusterView): Obstacle | undefined {
  if (solver.controller !== site.controller) return undefined
  const { routing, title } = site.controller
  const fix = `${IN_PLACE}, or use a dns01 solver.`
  if (solver.className === site.className && balancerOf(solver).id !== balancerOf(site).id)
    return { cause: 'its solver Ingress gets a load balancer of its own, to which the name does not lead', fix }
  const wanted = [...routing.claims(solver)]
  const clashes = [...routing.claims(site)].some(theirs =>
    wanted.some(mine => mine.key === theirs.key && theirs.path === undefined && routing.clash(mine, theirs, cluster)),
  )
  return clashes ? { cause: `${title} gives a host to one Ingress, and rejects that of the solver`, fix } : undefined
}

/** cert-manager first asks for the challenge itself, from inside the cluster. */
function skipsProxyHeader({ solver }: Challenge, cluster: ClusterView): Obstacle | undefined {
  const plain = entrancesOf(solver, cluster).filter(({ port }) => port.port === 80)
  const isShortCut = ({ service, balancer, listener }: Entrance): boolean =>
    Boolean(balancer?.sendsProxyHeader && listener?.expectsProxyHeader && !listener.isProxyHeaderOptional) &&
    service.addresses.some(({ ip, isProxied }) => ip && !isProxied)
  if (!plain[0] || !plain.every(isShortCut)) return undefined
  return {
    cause: `pods reach the address of Service ${plain[0].service.key} past its load balancer, so the self-check lacks the PROXY header`,
    fix: 'Have the cloud publish a host name for that Service (its hostname annotation), or use a dns01 solver.',
    isShared: true,
  }
}

function shutOut(site: BoundIngress, { issuer, solver }: Challenge, cluster: ClusterView): Obstacle | undefined {
  if (!isPublic(issuer)) return undefined
  const cause = whyPort80IsShut(entrancesOf(solver, cluster))
  if (cause) return { cause, fix: 'Use a dns01 solver, or open port 80 to the internet.', isShared: true }
  const keys = solver === site ? site.controller.features?.['allow-list']?.keys : undefined
  const allowList = keys?.find(
    key => /\d/.test(site.ingress.annotations.get(key) ?? '') && !site.ingress.annotations.get(key)?.includes('/0'),
  )
  return allowList === undefined
    ? undefined
    : {
        cause: `edited in place, the challenge path falls under ${allowList}`,
        fix: `Remove ${EDIT_IN_PLACE}, or use a dns01 solver.`,
      }
}

function obstacleTo(site: BoundIngress, challenge: Challenge, cluster: ClusterView): Obstacle | undefined {
  const { solver } = challenge
  if (solver === site) return shutOut(site, challenge, cluster)
  const misled =
    takesSolver(site, solver, cluster) === false ? wrongClass(site, solver, cluster) : collision(site, solver, cluster)
  return misled ?? shutOut(site, challenge, cluster) ?? skipsProxyHeader(challenge, cluster)
}

export const solverUnreachable = defineRule({
  id: 'cert-manager-solver-unreachable',
  severity: 'warn',
  harms: 'self',
  summary: 'The HTTP-01 challenge for a host cannot reach its solver.',
  why:
    'cert-manager answers it through an Ingress of its own, which must land on the load balancer of the host, ' +
    'and on a port 80 that the authority can reach. The rule is silent once the Certificate is ready.',
  source: SOLVER_SOURCE,
  examples: () => ({
    given: nginxWith(),
    bad: [acmeIssuer('letsencrypt', [httpSolver({ class: 'traefik' })]), issuedIngress('shop/site')],
    good: [acmeIssuer(), issuedIngress('shop/site')],
  }),
  wakesOn: { ingress: [awaitsAcme] },
  *ingress(bound, cluster) {
    // An Ingress that no controller surely serves has another fault first.
    if (!bound.certain) return
    for (const challenge of challengesOf(bound, cluster)) {
      const obstacle = obstacleTo(bound, challenge, cluster)
      if (!obstacle) continue
      const who = describeIssuer(challenge.issuer)
      yield {
        subject: `${who} ${obstacle.cause}`,
        field: challenge.request.field,
        message: `The HTTP-01 challenge of ${who} for ${challenge.host} fails: ${obstacle.cause}.`,
        fix: obstacle.fix,
        sharedCause: obstacle.isShared && `${who} ${bound.className} ${obstacle.cause}`,
      }
    }
  },
})
