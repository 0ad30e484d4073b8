# A cluster that has grown without rules, for docs/rollout.md.
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
---
apiVersion: v1
kind: Namespace
metadata: {name: blog}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: blog}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: pay}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: pay}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: warehouse}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: warehouse}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site, namespace: blog, labels: {cost-center: media}}
spec:
  ingressClassName: nginx
  rules:
    - host: www.blog.apps.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site, namespace: pay, labels: {cost-center: finance}}
spec:
  ingressClassName: nginx
  rules:
    - host: www.pay.apps.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site, namespace: shop, labels: {cost-center: retail}}
spec:
  ingressClassName: nginx
  rules:
    - host: www.shop.apps.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
# Two teams share this host.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: api, namespace: pay, labels: {cost-center: finance}}
spec:
  ingressClassName: nginx
  rules:
    - host: api.example.com
      http:
        paths:
          - {path: /pay, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: api, namespace: shop, labels: {cost-center: retail}}
spec:
  ingressClassName: nginx
  rules:
    - host: api.example.com
      http:
        paths:
          - {path: /cart, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
# Two teams claim this URL, and the second gets nothing.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: outlet, namespace: shop, labels: {cost-center: retail}}
spec:
  ingressClassName: nginx
  rules:
    - host: outlet.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: outlet, namespace: warehouse, labels: {cost-center: logistics}}
spec:
  ingressClassName: nginx
  rules:
    - host: outlet.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
# Nobody knows who pays for this one.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: old-stock, namespace: warehouse}
spec:
  ingressClassName: nginx
  rules:
    - host: stock.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
