import type { Plugin } from '../../model/plugin.js'
import { wakingOn } from '../../model/rule.js'
import { DNS_KEYS, dnsTables } from '../../toolkit/shared/external-dns.js'
import { ID, reader } from './instances.js'
import { publishedHosts } from './names.js'
import { dnsInvalidAnnotation } from './rules/invalid-annotation.js'
import { dnsNameConflict } from './rules/name-conflict.js'
import { dnsNameUnpublished, dnsPrefixUnread } from './rules/unread.js'

export const externalDns: Plugin = {
  id: ID,
  title: 'external-dns',
  listedUnder: 'addresses',
  annotationPrefixes: ['external-dns.'],
  annotations: dnsTables,
  publishedHosts,
  installation: reader,
  rules: wakingOn({ ingress: [DNS_KEYS], service: [DNS_KEYS] }, [
    dnsNameConflict,
    dnsPrefixUnread,
    dnsNameUnpublished,
    dnsInvalidAnnotation,
  ]),
}
