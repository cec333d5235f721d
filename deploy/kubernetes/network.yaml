# From other namespaces, only the gateway and each server's health and metrics can be reached.
# This matters most for Dask, which runs whatever it is sent.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: inside }
spec:
  podSelector: {}
  ingress:
    - from: [{ podSelector: {} }]
    - ports: [{ port: http }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: gateway }
spec:
  podSelector: { matchLabels: { app: gateway } }
  ingress:
    - ports: [{ port: grpc }]
