# Ten rules to copy from. docs/custom-rules.md says what an expression can read.
customRules:
  - id: needs-cost-center
    kinds: [Ingress]
    expression: "'cost-center' in object.metadata.labels"
    message: Every Ingress needs a cost-center label.
    fix: Add the label, with the number of your team's budget.

  - id: public-needs-waf
    kinds: [Ingress]
    when: controller == 'aws-alb' && internetFacing
    expression: "'alb.ingress.kubernetes.io/wafv2-acl-arn' in object.metadata.annotations"
    message: A public ALB needs a web ACL.
    fix: Set alb.ingress.kubernetes.io/wafv2-acl-arn.

  - id: known-data-class
    when: "'example.com/data-class' in object.metadata.annotations"
    expression: object.metadata.annotations['example.com/data-class'] in ['public', 'internal', 'secret']
    message: example.com/data-class has an unknown value.
    fix: Write public, internal or secret.

  - id: company-hosts
    kinds: [Ingress, HTTPRoute, GRPCRoute]
    expression: routes.all(r, r.host == '' || r.host.endsWith('.example.com'))
    message: A host is outside example.com.
    fix: Use a name under example.com.

  - id: production-needs-tls
    kinds: [Ingress, HTTPRoute]
    when: has(namespaceObject.metadata.labels.stage) && namespaceObject.metadata.labels.stage == 'production'
    expression: routes.all(r, r.tls)
    message: In production, every route must be served over HTTPS.
    fix: Add a certificate for each host.

  - id: no-public-admin
    kinds: [Ingress, HTTPRoute]
    when: internetFacing
    expression: "!routes.exists(r, r.path.matches('^/(admin|actuator|metrics)(/|$)'))"
    message: An admin or metrics path faces the internet.
    fix: Move the path to an internal class or Gateway.

  - id: own-backends
    kinds: [HTTPRoute, GRPCRoute]
    expression: routes.all(r, r.backends.all(b, b.namespace == object.metadata.namespace))
    message: A route sends requests to a Service of another namespace.
    fix: Put the route beside its Service.

  - id: route-needs-timeout
    kinds: [HTTPRoute]
    expression: object.spec.rules.all(r, !has(r.backendRefs) || has(r.timeouts))
    severity: warn
    message: A rule has no timeouts.
    fix: Set timeouts.request.

  - id: balancer-needs-source-ranges
    kinds: [Service]
    when: object.spec.type == 'LoadBalancer'
    expression: >-
      has(object.spec.loadBalancerSourceRanges) &&
      !('0.0.0.0/0' in object.spec.loadBalancerSourceRanges)
    message: A load balancer is open to every address.
    fix: List the networks that may connect in spec.loadBalancerSourceRanges.

  - id: listeners-choose-namespaces
    kinds: [Gateway, ListenerSet]
    expression: object.spec.listeners.all(l, l.allowedRoutes.namespaces.from != 'All')
    message: A listener takes routes from every namespace.
    fix: "Use from: Selector, or from: Same."
