import { albClass, groupMember } from '../../src/controllers/aws-alb/examples.js'
import { ingress, ingressClass, manifest, service } from '../../src/toolkit/examples.js'

const TEAMS = Array.from({ length: 40 }, (_, index) => `team-${String(index + 1).padStart(2, '0')}`)
const UNITS = ['retail', 'payments', 'data', undefined]
const NGINX = 'nginx.ingress.kubernetes.io/'
const since = year => ({ creationTimestamp: `${year}-01-01T00:00:00Z` })

/** By Ingress: what is wrong with it. */
const FAULTS = {
  'team-01/admin': { annotations: { [`${NGINX}proxy-body-sise`]: '8m' } },
  'team-02/admin': { annotations: { 'alb.ingress.kubernetes.io/inbound-cidrs': '10.0.0.0/8' } },
  'team-03/api': { service: 'wbe' },
  'team-04/admin': { annotations: { [`${NGINX}auth-type`]: 'basic' } },
  'team-05/api': { className: 'ngnix', labels: { unit: 'platform' } },
  'team-06/site': { host: 'site.team-07.example.com', metadata: since(2025) },
  'team-08/api': { port: 8080 },
  'team-09/admin': { service: 'gone', annotations: { 'ingress-guard/ignore': 'backend-service-missing' } },
  'team-10/admin': { annotations: { [`${NGINX}configuration-snippet`]: 'more_set_headers "A: b";' } },
  'team-11/admin': { annotations: { [`${NGINX}configuration-snippet`]: 'more_set_headers "A: b";' } },
}

/** Teams 30 to 40 share one ALB, which team 35 has frozen. Teams 28 and 29 share another, frozen by a missing port. */
function fourthOf(team, number) {
  const [key, metadata] = [`${team}/public`, since(2024)]
  if (number === 35) return groupMember(key, { scheme: 'internal' }, { metadata: since(2025) })
  if (number >= 30) return groupMember(key, { scheme: 'internet-facing' }, { metadata })
  if (number >= 28) return groupMember(key, { 'group.name': 'small' }, { metadata, port: number === 29 ? 81 : 80 })
  return groupMember(key, { 'group.name': 'sound' }, { metadata })
}

/** 160 Ingresses. Three of four Namespaces have the label `unit`. */
export function fortyTeams() {
  return [
    ingressClass('nginx', 'k8s.io/ingress-nginx'),
    albClass(),
    manifest('v1', 'Namespace', 'empty', {}, {}),
    ...TEAMS.flatMap((team, index) => [
      manifest('v1', 'Namespace', team, { labels: UNITS[index % 4] && { unit: UNITS[index % 4] } }, {}),
      service(`${team}/web`),
      ...['site', 'api', 'admin'].map(name =>
        ingress(`${team}/${name}`, {
          className: 'nginx',
          host: `${name}.${team}.example.com`,
          metadata: since(2024),
          ...FAULTS[`${team}/${name}`],
        }),
      ),
      fourthOf(team, index + 1),
    ]),
  ]
}
