apiVersion: v1
kind: Service
metadata:
  {{- include "guard.metadata" (list . "") | nindent 2 }}
spec:
  selector:
    {{- include "guard.selector" . | nindent 4 }}
  ports:
    - name: webhook
      port: 443
      targetPort: webhook
    - name: ops
      port: 8080
      targetPort: ops
