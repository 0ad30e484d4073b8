apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingress-guard
  namespace: ingress-guard
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: ingress-guard
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ingress-guard
    spec:
      serviceAccountName: ingress-guard
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: ingress-guard
      containers:
        - name: ingress-guard
          image: ingress-guard:0.1.0
          args:
            - serve
            - --tls-cert-file=/etc/ingress-guard/tls/tls.crt
            - --tls-key-file=/etc/ingress-guard/tls/tls.key
            - --policy=/etc/ingress-guard/policy/policy.yaml
          env:
            - name: INGRESS_GUARD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: webhook
              containerPort: 8443
            - name: ops
              containerPort: 8080
          readinessProbe:
            httpGet:
              path: /readyz
              port: ops
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet:
              path: /healthz
              port: ops
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tls
              mountPath: /etc/ingress-guard/tls
              readOnly: true
            - name: policy
              mountPath: /etc/ingress-guard/policy
              readOnly: true
      volumes:
        - name: policy
          configMap:
            name: ingress-guard-policy
        - name: tls
          secret:
            secretName: ingress-guard-tls
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ingress-guard
  namespace: ingress-guard
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: ingress-guard
