import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import { ingressRoute } from '../examples.js'
import { conjunctionsOf } from '../match/alternatives.js'
import { spell, type Term } from '../match/parse.js'
import { entryRoutersOf } from '../routers.js'

const isAboutHost = ({ name }: Term): boolean => name.startsWith('Host')

export const matchOnEveryHost = defineRule({
  id: 'traefik-match-on-every-host',
  severity: 'warn',
  harms: 'others',
  summary: "An IngressRoute's match lacks brackets, so that a part of it holds on every host.",
  why: "&& binds tighter than ||. The rule is long, so it ranks high and takes that path from other teams' hosts.",
  source: 'traefik/traefik pkg/rules/parser.go',
  examples: () => ({
    bad: [ingressRoute('shop/site', 'Host(`shop.example.com`) && PathPrefix(`/api`) || PathPrefix(`/docs`)')],
    good: [ingressRoute('shop/site', 'Host(`shop.example.com`) && (PathPrefix(`/api`) || PathPrefix(`/docs`))')],
  }),
  *traefikIngressRoute(route) {
    for (const { tree, entry, alternatives } of route.spec.hasParents ? [] : entryRoutersOf(route)) {
      if (!tree || alternatives.length < 2) continue
      const all = conjunctionsOf(tree)
      const open = all.find(terms => !terms.some(isAboutHost))
      if (!open || !all.some(terms => terms.some(isAboutHost) && !terms.every(isAboutHost))) continue
      const text = open.map(spell).join(' && ')
      yield {
        subject: text,
        field: `${entry.field}.match`,
        message: `${quote(text)} matches on every host, because && binds tighter than ||. It can take requests from other hosts' routes.`,
        fix: 'Put brackets around the choices: Host(...) && (... || ...).',
      }
    }
  },
})
