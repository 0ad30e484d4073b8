# A small shop with a few faults, for `ingress-guard map --state examples/map-cluster.yaml --out map.html`.
---
# The public way in: ingress-nginx behind a load balancer.
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec:
  controller: k8s.io/ingress-nginx
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: nginx, namespace: edge}
spec:
  selector:
    matchLabels:
      app: nginx
  template:
    metadata:
      labels:
        app: nginx
    spec:
      containers:
        - {name: main, image: registry.k8s.io/ingress-nginx/controller:v1.15.1, args: [/nginx-ingress-controller, '--publish-service=edge/nginx'], ports: [{containerPort: 80}, {containerPort: 443}]}
---
apiVersion: v1
kind: Service
metadata:
  name: nginx
  namespace: edge
  annotations: {service.beta.kubernetes.io/aws-load-balancer-type: nlb}
spec:
  type: LoadBalancer
  selector:
    app: nginx
  ports:
    - {name: http, port: 80}
    - {name: https, port: 443}
status:
  loadBalancer:
    ingress: [{ip: 203.0.113.10}]
---
# The shop. Its checkout names a port that the Service lacks.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: storefront, namespace: shop, creationTimestamp: '2026-01-12T09:00:00Z'}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: storefront, port: {number: 80}}}}
          - {path: /checkout, pathType: Prefix, backend: {service: {name: checkout, port: {number: 8443}}}}
  tls:
    - hosts:
        - shop.example.com
      secretName: shop-tls
---
apiVersion: v1
kind: Service
metadata: {name: storefront, namespace: shop}
spec:
  selector:
    app: storefront
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront, namespace: shop}
spec:
  selector:
    matchLabels:
      app: storefront
  template:
    metadata:
      labels:
        app: storefront
    spec:
      containers:
        - {name: main, image: example.com/storefront:1, ports: [{containerPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: checkout, namespace: shop}
spec:
  selector:
    app: checkout
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout, namespace: shop}
spec:
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      containers:
        - {name: main, image: example.com/checkout:1, ports: [{containerPort: 8080}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  namespace: shop
  annotations: {nginx.ingress.kubernetes.io/auth-url: https://login.example.com/verify}
spec:
  ingressClassName: nginx
  rules:
    - host: admin.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: admin, port: {number: 80}}}}
  tls:
    - hosts:
        - admin.example.com
      secretName: admin-tls
---
apiVersion: v1
kind: Service
metadata: {name: admin, namespace: shop}
spec:
  selector:
    app: admin
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: admin, namespace: shop}
spec:
  selector:
    matchLabels:
      app: admin
  template:
    metadata:
      labels:
        app: admin
    spec:
      containers:
        - {name: main, image: example.com/admin:1, ports: [{containerPort: 8080}]}
---
# Another team claims the front page of the shop.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: sale, namespace: marketing, creationTimestamp: '2026-06-03T09:00:00Z'}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: sale, port: {number: 80}}}}
  tls:
    - hosts:
        - shop.example.com
      secretName: shop-tls
---
apiVersion: v1
kind: Service
metadata: {name: sale, namespace: marketing}
spec:
  selector:
    app: sale
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sale, namespace: marketing}
spec:
  selector:
    matchLabels:
      app: sale
  template:
    metadata:
      labels:
        app: sale
    spec:
      containers:
        - {name: main, image: example.com/sale:1, ports: [{containerPort: 8080}]}
---
# An internal Gateway. The pods of reports listen on another port than its Service names.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: internal}
spec:
  controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: internal, namespace: edge}
spec:
  gatewayClassName: internal
  listeners:
    - {name: http, protocol: HTTP, port: 80, hostname: '*.corp.example.com', allowedRoutes: {namespaces: {from: All}}}
---
apiVersion: v1
kind: Service
metadata:
  name: internal-gateway
  namespace: edge
  labels: {gateway.networking.k8s.io/gateway-name: internal}
  annotations: {service.beta.kubernetes.io/aws-load-balancer-type: nlb, service.beta.kubernetes.io/aws-load-balancer-internal: 'true'}
spec:
  type: LoadBalancer
  selector:
    app: internal-gateway
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: orders, namespace: shop}
spec:
  parentRefs:
    - name: internal
      namespace: edge
  hostnames:
    - orders.corp.example.com
  rules:
    - matches: [{path: {type: PathPrefix, value: /api}}]
      backendRefs: [{name: orders, port: 80, weight: 9}, {name: orders-next, port: 80, weight: 1}]
---
apiVersion: v1
kind: Service
metadata: {name: orders, namespace: shop}
spec:
  selector:
    app: orders
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, namespace: shop}
spec:
  selector:
    matchLabels:
      app: orders
  template:
    metadata:
      labels:
        app: orders
    spec:
      containers:
        - {name: main, image: example.com/orders:1, ports: [{containerPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: orders-next, namespace: shop}
spec:
  selector:
    app: orders-next
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders-next, namespace: shop}
spec:
  selector:
    matchLabels:
      app: orders-next
  template:
    metadata:
      labels:
        app: orders-next
    spec:
      containers:
        - {name: main, image: example.com/orders-next:1, ports: [{containerPort: 8080}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: reports, namespace: data}
spec:
  parentRefs:
    - name: internal
      namespace: edge
  hostnames:
    - reports.corp.example.com
  rules:
    - backendRefs: [{name: reports, port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: reports, namespace: data}
spec:
  selector:
    app: reports
  ports:
    - {port: 80, targetPort: web}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports, namespace: data}
spec:
  selector:
    matchLabels:
      app: reports
  template:
    metadata:
      labels:
        app: reports
    spec:
      containers:
        - {name: main, image: example.com/reports:1, ports: [{containerPort: 3000}]}
---
# A database with a load balancer of its own.
apiVersion: v1
kind: Service
metadata:
  name: postgres
  namespace: data
  annotations: {service.beta.kubernetes.io/aws-load-balancer-type: nlb}
spec:
  type: LoadBalancer
  selector:
    app: postgres
  ports:
    - {port: 5432}
  loadBalancerSourceRanges:
    - 198.51.100.0/24
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: postgres, namespace: data}
spec:
  selector:
    matchLabels:
      app: postgres
  template:
    metadata:
      labels:
        app: postgres
    spec:
      containers:
        - {name: main, image: example.com/postgres:1, ports: [{containerPort: 5432}]}
