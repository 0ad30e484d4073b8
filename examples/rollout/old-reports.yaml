# The warehouse team's Ingress, as its pipeline creates it.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: old-reports, namespace: warehouse}
spec:
  ingressClassName: nginx
  rules:
    - host: stock.example.com
      http:
        paths:
          - {path: /reports, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
