# The Services have no cluster address, so that gRPC sees each replica and takes them in turn.
# A home holds only what can be rebuilt. Indexing keeps its own, as that takes time.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: indexing, labels: { runs: pecia-serve } }
spec:
  serviceName: indexing
  selector: { matchLabels: { app: indexing } }
  template:
    metadata: { labels: { app: indexing } }
    spec:
      containers:
        - name: main
          args: [--service=indexing]
          volumeMounts: [{ name: home, mountPath: /var/lib/pecia }]
  volumeClaimTemplates:
    - metadata: { name: home }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 50Gi } } }
---
apiVersion: v1
kind: Service
metadata: { name: indexing }
spec: { clusterIP: None, selector: { app: indexing }, ports: [{ name: grpc, port: 50051 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: recommendation, labels: { runs: pecia-serve } }
spec:
  selector: { matchLabels: { app: recommendation } }
  template:
    metadata: { labels: { app: recommendation } }
    spec: { containers: [{ name: main, args: [--service=recommendation] }] }
---
apiVersion: v1
kind: Service
metadata: { name: recommendation }
spec: { clusterIP: None, selector: { app: recommendation }, ports: [{ name: grpc, port: 50051 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: alignment, labels: { runs: pecia-serve } }
spec:
  selector: { matchLabels: { app: alignment } }
  template:
    metadata: { labels: { app: alignment } }
    spec: { containers: [{ name: main, args: [--service=alignment] }] }
---
apiVersion: v1
kind: Service
metadata: { name: alignment }
spec: { clusterIP: None, selector: { app: alignment }, ports: [{ name: grpc, port: 50051 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: clustering, labels: { runs: pecia-serve } }
spec:
  selector: { matchLabels: { app: clustering } }
  template:
    metadata: { labels: { app: clustering } }
    spec: { containers: [{ name: main, args: [--service=clustering] }] }
---
apiVersion: v1
kind: Service
metadata: { name: clustering }
spec: { clusterIP: None, selector: { app: clustering }, ports: [{ name: grpc, port: 50051 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: consensus, labels: { runs: pecia-serve } }
spec:
  selector: { matchLabels: { app: consensus } }
  template:
    metadata: { labels: { app: consensus } }
    spec: { containers: [{ name: main, args: [--service=consensus] }] }
---
apiVersion: v1
kind: Service
metadata: { name: consensus }
spec: { clusterIP: None, selector: { app: consensus }, ports: [{ name: grpc, port: 50051 }] }
