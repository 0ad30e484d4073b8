import { writeFile } from 'node:fs/promises'
import { Command, Option } from 'commander'
import type { Catalogue } from '../../model/catalogue.js'
import { counted, messageOf } from '../../util/text.js'
import { UsageError } from '../../util/usage-error.js'
import { loadSource, sourceOptions } from '../cluster-source.js'
import type { MapChoice } from '../map/draw.js'
import { reportFailures } from '../reporting.js'
import { collectList } from '../options.js'
import { complain, showProgress } from '../terminal.js'

interface MapOptions extends MapChoice {
  readonly out: string
}

async function map(options: MapOptions, catalogue: Catalogue): Promise<void> {
  const { draw } = await import('../map/draw.js')
  showProgress('Reading the cluster')
  const source = await loadSource(options, catalogue.withSettings())
  const { map, html, caveats, failures } = await draw(source, options, Date.now())
  showProgress('')
  reportFailures(failures)
  for (const caveat of caveats) complain(`warning: ${caveat}`)
  if (options.out === '-') return void process.stdout.write(html)
  await writeFile(options.out, html).catch((error: unknown) => {
    throw new UsageError(`the map cannot be written: ${messageOf(error)}`)
  })
  const routes = map.routes.filter(({ takes }) => takes !== 'nothing')
  complain(`Wrote ${options.out}: ${counted(routes.length, 'route')} and ${counted(map.findings.length, 'finding')}.`)
}

const EXAMPLES = `
Examples:
  ingress-guard map --out map.html
  ingress-guard map --out team.html -n 'team-*' --installed-policy
  ingress-guard map --out - --state cluster-dump.yaml --policy policy.yaml > map.html`

export function mapCommand(catalogue: Catalogue): Command {
  const command = new Command('map')
    .description('Draw every route, from load balancer to workload, as one HTML page that opens offline')
    .requiredOption('--out <file>', 'the page to write; - for standard output')
    .option('-n, --namespace <glob>', 'only objects in these namespaces (repeatable)', collectList)
    .addOption(new Option('-A, --all-namespaces', 'the default').conflicts('namespace').hideHelp())
  for (const option of sourceOptions()) command.addOption(option)
  return command.addHelpText('after', EXAMPLES).action((options: MapOptions) => map(options, catalogue))
}
