import { deployment, ingressClass, prefixed, service } from '../../src/toolkit/examples.js'
import { gateways } from './route-kinds.js'

const nginx = annotations => prefixed('nginx.ingress.kubernetes.io/', annotations)
const alb = annotations => prefixed('alb.ingress.kubernetes.io/', annotations)

/** `annotations` are sound. `broken` has a value that is denied. */
export const CLASSES = [
  {
    name: 'nginx',
    share: 0.45,
    controller: 'k8s.io/ingress-nginx',
    container: {
      image: 'example/ingress-nginx/controller:v1.13.0',
      args: [
        '/nginx-ingress-controller',
        '--publish-service=edge/nginx',
        '--controller-class=k8s.io/ingress-nginx',
        '--ingress-class=nginx',
        '--configmap=edge/nginx',
      ],
    },
    annotations: ({ variant }) =>
      nginx({
        'ssl-redirect': 'true',
        'proxy-body-size': '16m',
        ...[
          {},
          { 'proxy-read-timeout': '120', 'proxy-send-timeout': '120' },
          { 'enable-cors': 'true', 'cors-allow-origin': 'https://www.example.com' },
          { 'whitelist-source-range': '10.0.0.0/8,192.168.0.0/16', 'limit-rps': '50' },
        ][variant],
      }),
    broken: nginx({ 'whitelist-source-range': '10.0.0.0/33' }),
  },
  {
    name: 'alb',
    share: 0.25,
    controller: 'ingress.k8s.aws/alb',
    container: { image: 'example/aws-load-balancer-controller:v2.14.0', args: ['--ingress-class=alb'] },
    annotations: ({ variant, group }) =>
      alb({
        scheme: 'internet-facing',
        'target-type': 'ip',
        'listen-ports': '[{"HTTP": 80}, {"HTTPS": 443}]',
        'ssl-redirect': '443',
        'certificate-arn': 'arn:aws:acm:eu-west-1:210987654321:certificate/7f3c1e52-9a4d-4b86-b1e0-5d2c8a6f4e19',
        'healthcheck-path': '/healthz',
        ...(variant === 1 && { 'success-codes': '200-299', 'healthcheck-interval-seconds': '15' }),
        ...(variant > 0 && { 'group.name': group }),
      }),
    broken: alb({ 'target-type': 'pod' }),
  },
  {
    name: 'traefik',
    share: 0.12,
    controller: 'traefik.io/ingress-controller',
    container: {
      image: 'traefik:v3.7.1',
      args: [
        '--entryPoints.web.address=:8000/tcp',
        '--entryPoints.websecure.address=:8443/tcp',
        '--providers.kubernetescrd',
        '--providers.kubernetesingress',
        '--providers.kubernetesingress.ingressendpoint.publishedservice=edge/traefik',
      ],
    },
    annotations: () => prefixed('traefik.ingress.kubernetes.io/router.', { entrypoints: 'websecure', tls: 'true' }),
  },
  {
    name: 'f5',
    share: 0.05,
    controller: 'nginx.org/ingress-controller',
    container: {
      image: 'nginx/nginx-ingress:5.2.0',
      args: ['-ingress-class=f5', '-report-ingress-status', '-external-service=f5'],
    },
    annotations: () => prefixed('nginx.org/', { 'client-max-body-size': '16m', 'proxy-read-timeout': '120s' }),
  },
  {
    name: 'kong',
    share: 0.04,
    controller: 'ingress-controllers.konghq.com/kong',
    container: {
      image: 'kong/kubernetes-ingress-controller:3.5',
      env: [{ name: 'CONTROLLER_PUBLISH_SERVICE', value: 'edge/kong' }],
    },
    annotations: () => prefixed('konghq.com/', { 'strip-path': 'true', protocols: 'https' }),
  },
  {
    name: 'contour',
    share: 0.03,
    controller: 'projectcontour.io/ingress-controller',
    annotations: () => ({ 'projectcontour.io/response-timeout': '30s' }),
  },
  {
    name: 'azure-application-gateway',
    share: 0.02,
    controller: 'azure/application-gateway',
    annotations: () => prefixed('appgw.ingress.kubernetes.io/', { 'ssl-redirect': 'true', 'request-timeout': '60' }),
  },
  { name: 'ngrok', share: 0.01, controller: 'k8s.ngrok.com/ingress-controller', annotations: () => ({}) },
  {
    name: 'haproxy',
    share: 0.03,
    controller: 'haproxy.org/ingress-controller',
    annotations: () => ({ 'haproxy.org/timeout-server': '60s' }),
  },
]

export function classNamed(name: string) {
  return CLASSES.find(candidate => candidate.name === name)
}

/** The classes, the controllers of the commonest, and the gateways, in the namespace `edge`. */
export function platform() {
  const published = { type: 'LoadBalancer', spec: { loadBalancerClass: 'example.com/balancer' } }
  const classes = CLASSES.flatMap(({ name, controller, container }) => [
    ingressClass(name, controller),
    ...(container ? [deployment(`edge/${name}`, container), service(`edge/${name}`, published)] : []),
  ])
  return [...classes, ...gateways()]
}
