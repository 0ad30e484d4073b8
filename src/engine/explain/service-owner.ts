import { serviceControllers } from '../../controllers/index.js'
import type { ServiceOwner } from '../../model/controller.js'
import type { Service } from '../../model/resources.js'
import type { ClusterView } from '../../model/view.js'

export function serviceOwnerOf(service: Service, cluster: ClusterView): ServiceOwner | undefined {
  return serviceControllers.map(controller => controller.ownerOf(service, cluster)).find(Boolean)
}
