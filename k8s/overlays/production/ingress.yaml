# Health and metrics are under /q on the same port, so this lists the public paths and never "/".
# Leave out /api if only callers inside the cluster need it.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tipoff
spec:
  tls:
    - {hosts: [alerts.example.org], secretName: tipoff-tls}
  rules:
    - host: alerts.example.org
      http:
        paths:
          - {path: /api, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /subscribe, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /embed, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /confirm, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /manage, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /assets, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /unsubscribe, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /matches, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /badge, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /bounces, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
          - {path: /feed, pathType: Prefix, backend: {service: {name: tipoff, port: {name: http}}}}
