import { settingsKind } from '../../../kinds/settings.js'
import { GROUP, OLD_GROUP } from '../../../toolkit/shared/traefik-middlewares.js'

export const traefikSettingsKinds = [
  settingsKind(`${OLD_GROUP}/v1alpha1`, 'Middleware', 'middlewares'),
  ...[GROUP, OLD_GROUP].flatMap(group => [
    settingsKind(`${group}/v1alpha1`, 'TLSOption', 'tlsoptions'),
    settingsKind(`${group}/v1alpha1`, 'ServersTransport', 'serverstransports'),
  ]),
]
