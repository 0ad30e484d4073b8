# expect: warn
# mentions: secure-headers | allowCrossNamespace
# why: Without allowCrossNamespace the route is dropped, although the Middleware exists.
# source: traefik/traefik pkg/provider/kubernetes/crd/kubernetes_http.go (observed on 3.7.1)
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: traefik}
spec: {controller: traefik.io/ingress-controller}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: traefik, namespace: edge}
spec:
  selector: {matchLabels: {app: traefik}}
  template:
    metadata: {labels: {app: traefik}}
    spec:
      containers:
        - name: main
          image: docker.io/traefik:v3.7.1
          args:
            - '--entryPoints.web.address=:8000/tcp'
            - '--entryPoints.websecure.address=:8443/tcp'
            - --providers.kubernetescrd
            - --providers.kubernetesingress
            - --providers.kubernetesingress.ingressendpoint.publishedservice=edge/traefik
status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Service
metadata: {name: traefik, namespace: edge}
spec:
  type: LoadBalancer
  selector: {app: traefik}
  ports: [{name: web, port: 80, targetPort: 8000}, {name: websecure, port: 443, targetPort: 8443}]
status: {loadBalancer: {ingress: [{ip: '203.0.113.10'}]}}
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: {name: secure-headers, namespace: edge}
spec: {headers: {frameDeny: true}}
---
apiVersion: v1
kind: Service
metadata: {name: shop, namespace: team-a}
spec: {selector: {app: shop}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: {name: shop, namespace: team-a}
spec:
  entryPoints: [web]
  routes:
    - kind: Rule
      match: 'Host(`shop.example.com`)'
      middlewares: [{name: secure-headers, namespace: edge}]
      services: [{name: shop, port: 80}]
