# The blog team takes a part of the payment API, and names no cost center.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: login, namespace: blog}
spec:
  ingressClassName: nginx
  rules:
    - host: api.example.com
      http:
        paths:
          - {path: /pay/login, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
