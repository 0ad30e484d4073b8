apiVersion: v1
kind: Service
metadata:
  name: ingress-guard
  namespace: ingress-guard
spec:
  selector:
    app.kubernetes.io/name: ingress-guard
  ports:
    - name: webhook
      port: 443
      targetPort: webhook
