import type { Service } from '../../model/resources.js'

export const AWS_SERVICE_PREFIX = 'service.beta.kubernetes.io/aws-load-balancer-'

/** Whether the AWS Load Balancer Controller or EKS Auto Mode builds the load balancer, by the Service's own word. */
export function asksForNlbController({ spec, annotations }: Service): boolean {
  if (spec.loadBalancerClass) return /^(service\.k8s\.aws|eks\.amazonaws\.com)\//.test(spec.loadBalancerClass)
  return ['external', 'nlb-ip'].includes(annotations.get(`${AWS_SERVICE_PREFIX}type`) ?? '')
}
