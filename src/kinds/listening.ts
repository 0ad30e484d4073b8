import type { CommandLine, Listening, Socket } from '../model/records.js'
import { concat, distinct, mapDefined, NONE, withoutSpareRoom } from '../util/collections.js'

/** Where a container listens, by its arguments and variables. Only port numbers and settings' names are kept. */

const HIGHEST_PORT = 65535
const MAY_NAME_PORTS = /PORT|ADDR|LISTEN|BIND|URLS|HOST|OPTS|OPTIONS|ARGS|FLAGS|CONFIG/i
const PORT_SETTING = /^(--(http[-.]|listen-|server\.)?port|(HTTP_|LISTEN_|SERVER_)?PORT|ASPNETCORE_HTTP_PORTS)$/
const ADDRESS_SETTING =
  /^(--(web\.|http-)?(bind|listen)(-addr(ess)?)?|--(http-|server\.)address|runserver|(BIND|LISTEN)(_ADDR(ESS)?)?|ASPNETCORE_URLS)$/
// These may as well name a server that the program calls, so they count only beside a port setting.
const HOST_SETTING = /^(--host|--ip|--address|HOST|SERVER_ADDRESS)$/
// Most switches of TLS are for a database or a mail server that the program calls. These name its own server.
const TLS_SWITCH = /^(SERVER_(SSL|TLS)_ENABLED|[A-Z]+_ENABLE_REST_TLS|xpack\.security\.http\.ssl\.enabled)$/
const ADDRESS = /^(?:https?:\/\/)?(\[[\da-f:]+\]|[\w.*+-]*)(?::(\d{1,5}))?\/?$/
const LOOPBACK = /^(127\.\d+\.\d+\.\d+|localhost|\[::1\])$/

type Setting = readonly [name: string, value: string]

function settingsOf({ args, env }: CommandLine): Setting[] {
  // One argument may be a whole shell line.
  const words = concat(args, arg => arg.split(/[\s="']+/))
  return [
    ...words.map((word, at): Setting => [word, words[at + 1] ?? '']),
    ...mapDefined(env, ([name, value]): Setting | undefined => (value ? [name, value] : undefined)),
  ]
}

function statedSockets(settings: readonly Setting[]): Socket[] {
  const ports = settings.filter(([name, value]) => PORT_SETTING.test(name) && /^[1-9]\d{0,4}$/.test(value))
  const sockets: Socket[] = []
  let loopbackBy: string | undefined
  for (const [name, value] of settings) {
    const isAddress = ADDRESS_SETTING.test(name)
    if (!isAddress && !HOST_SETTING.test(name)) continue
    for (const address of value.split(';')) {
      const [, host = '', port] = ADDRESS.exec(address) ?? []
      const isLoopback = LOOPBACK.test(host)
      if (port && isAddress) sockets.push({ port: Number(port), isLoopback, by: name })
      // HOST=localhost is often the name that a program writes into its links.
      else if (!port && isLoopback && !(name === 'HOST' && host === 'localhost')) loopbackBy = name
    }
  }
  const isLoopback = loopbackBy !== undefined
  return [...sockets, ...ports.map(([name, port]) => ({ port: Number(port), isLoopback, by: loopbackBy ?? name }))]
}

export function listeningOf(commandLine: CommandLine): Listening | undefined {
  const { args, env } = commandLine
  const texts = [...args, ...mapDefined(env, ([name, value]) => (MAY_NAME_PORTS.test(name) ? value : undefined))]
  const numbers = concat(texts, text => text.match(/(?<![\d.])\d{2,5}(?![\d.])/g) ?? NONE).map(Number)
  const mentioned = distinct(numbers.filter(number => number <= HIGHEST_PORT))
  const [tlsBy] = mapDefined(env, ([name, value]) => (value === 'true' && TLS_SWITCH.test(name) ? name : undefined))
  return mentioned.length > 0 || tlsBy
    ? {
        tlsBy,
        mentioned: withoutSpareRoom(mentioned),
        sockets: withoutSpareRoom(statedSockets(settingsOf(commandLine))),
      }
    : undefined
}
