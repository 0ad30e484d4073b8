# The same hosts on Envoy Gateway. The allow-list of admin.example.com is forgotten here: allow-list.yaml has it.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: { name: public, namespace: shop }
spec:
  gatewayClassName: eg
  listeners:
    - { name: http, protocol: HTTP, port: 80, allowedRoutes: { namespaces: { from: All } } }
    - { name: shop, protocol: HTTPS, port: 443, hostname: shop.example.com, tls: { certificateRefs: [{ name: shop-tls }] } }
    - { name: admin, protocol: HTTPS, port: 443, hostname: admin.example.com, tls: { certificateRefs: [{ name: shop-tls }] } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: to-https, namespace: shop }
spec:
  parentRefs: [{ name: public, sectionName: http }]
  hostnames: [shop.example.com, admin.example.com]
  rules:
    - filters: [{ type: RequestRedirect, requestRedirect: { scheme: https, statusCode: 308 } }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: web, namespace: shop }
spec:
  parentRefs: [{ name: public, sectionName: shop }]
  hostnames: [shop.example.com]
  rules:
    - backendRefs: [{ name: web, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /api } }]
      backendRefs: [{ name: api, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: admin, namespace: shop }
spec:
  parentRefs: [{ name: public, sectionName: admin }]
  hostnames: [admin.example.com]
  rules:
    - backendRefs: [{ name: admin, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: manual, namespace: docs }
spec:
  parentRefs: [{ name: public, namespace: shop, sectionName: http }]
  hostnames: [manual.example.com]
  rules:
    - backendRefs: [{ name: manual, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: blog, namespace: docs }
spec:
  parentRefs: [{ name: public, namespace: shop, sectionName: http }]
  hostnames: [blog.example.com]
  rules:
    - backendRefs: [{ name: blog, port: 80 }]
