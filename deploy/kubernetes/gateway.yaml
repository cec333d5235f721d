apiVersion: apps/v1
kind: Deployment
metadata: { name: gateway, labels: { runs: pecia-serve } }
spec:
  replicas: 2
  selector: { matchLabels: { app: gateway } }
  template:
    metadata: { labels: { app: gateway } }
    spec: { containers: [{ name: main, args: [--service=gateway] }] }
---
# Put an Ingress with TLS in front of this.
apiVersion: v1
kind: Service
metadata: { name: gateway }
spec:
  selector: { app: gateway }
  ports:
    - { name: http, port: 8000 }
    - { name: grpc, port: 50051, appProtocol: kubernetes.io/h2c }
