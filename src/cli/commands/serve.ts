import { Command, InvalidArgumentError, Option } from 'commander'
import type { ServeOptions } from '../../server/run-server.js'
import type { Runtime } from '../../server/runtime.js'
import { tuneV8ForServing } from '../../server/tune-v8.js'
import { servingSourceOptions } from '../cluster-source.js'

function wholeNumber(max: number): (text: string) => number {
  return text => {
    if (!/^\d+$/.test(text) || Number(text) > max) throw new InvalidArgumentError(`Expected a number from 0 to ${max}.`)
    return Number(text)
  }
}

function serveOptions(): Option[] {
  const levels = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']
  return [
    new Option('--host <address>', 'the address of both ports').default('0.0.0.0'),
    new Option('--port <number>', 'HTTPS: POST /validate').argParser(wholeNumber(65535)).default(8443),
    new Option('--ops-port <number>', 'HTTP: /healthz, /readyz and /metrics')
      .argParser(wholeNumber(65535))
      .default(8080),
    new Option(
      '--tls-cert-file <file>',
      'the certificate, in PEM; reloaded when it changes. Without it, serve manages its own',
    ),
    new Option('--tls-key-file <file>', 'its private key'),
    new Option(
      '--client-ca-file <file>',
      'only callers with a certificate from a CA in this PEM file get a review; reloaded when it changes',
    ),
    new Option('--namespace <name>', "the webhook's own namespace").default('ingress-guard'),
    new Option('--service-name <name>', 'its Service, for the name in a certificate of its own').default(
      'ingress-guard',
    ),
    new Option('--webhook-name <name>', 'the ValidatingWebhookConfiguration whose caBundle it then keeps').default(
      'ingress-guard',
    ),
    new Option('--ca-secret <name>', 'the Secret in which replicas then share their CA').default('ingress-guard-ca'),
    new Option('--shutdown-delay <seconds>', 'how long to go on serving, unready, after SIGTERM')
      .argParser(wholeNumber(600))
      .default(5),
    new Option('--audit-interval <seconds>', 'the least time between background audits; 0 turns them off')
      .argParser(wholeNumber(86_400))
      .default(10),
    new Option('--claims <on|off>', 'reserve what is newly exclusive, so that one of simultaneous rivals wins')
      .choices(['on', 'off'])
      .default('on'),
    new Option('--log-level <level>', 'the least that is logged').choices(levels).default('info'),
    ...servingSourceOptions(),
  ]
}

const EXAMPLES = `
Examples:
  ingress-guard serve --namespace ingress-guard --policy policy.yaml
  ingress-guard serve --tls-cert-file tls.crt --tls-key-file tls.key --log-level debug`

export function serveCommand(runtime: Runtime): Command {
  const command = new Command('serve').description('Run the admission webhook')
  for (const option of serveOptions()) {
    command.addOption(option.env(`INGRESS_GUARD_${option.name().toUpperCase().replaceAll('-', '_')}`))
  }
  return command.addHelpText('after', EXAMPLES).action(async (options: ServeOptions) => {
    tuneV8ForServing()
    // The other commands do not pay for loading the server.
    const { runServer } = await import('../../server/run-server.js')
    await runServer(options, runtime)
  })
}
