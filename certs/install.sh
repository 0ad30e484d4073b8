#!/bin/sh
# Installs the manifests without cert-manager, with a self-signed certificate that lasts ten years.
# Arguments go to kubectl, as in: certs/install.sh --context staging
set -eu
cd "$(dirname "$0")/.."
pair=$(mktemp -d)
trap 'rm -rf "$pair"' EXIT

kubectl "$@" apply -f manifests/namespace.yaml
if [ -z "$(kubectl "$@" -n ingress-guard get secret ingress-guard-tls --ignore-not-found -o name)" ]; then
  openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=ingress-guard \
    -addext subjectAltName=DNS:ingress-guard.ingress-guard.svc -keyout "$pair/tls.key" -out "$pair/tls.crt"
  kubectl "$@" -n ingress-guard create secret tls ingress-guard-tls --cert "$pair/tls.crt" --key "$pair/tls.key"
fi
bundle=$(kubectl "$@" -n ingress-guard get secret ingress-guard-tls -o 'jsonpath={.data.tls\.crt}')

kubectl kustomize manifests |
  awk -v bundle="$bundle" '{ print } /^  clientConfig:$/ { print "    caBundle: " bundle }' |
  kubectl "$@" apply -f -
