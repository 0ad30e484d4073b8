# Values for manifests/chart: cert-manager issues, renews and injects the certificate.
certificates:
  mode: cert-manager
  # The chart makes a CA of its own, unless you name an issuer that fills in ca.crt:
  # certManager:
  #   issuerRef: {name: my-ca, kind: ClusterIssuer}
