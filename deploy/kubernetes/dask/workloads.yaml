apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: scratch }
spec: { accessModes: [ReadWriteMany], resources: { requests: { storage: 100Gi } } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: dask-scheduler }
spec:
  selector: { matchLabels: { app: dask-scheduler } }
  template:
    metadata: { labels: { app: dask-scheduler } }
    spec:
      containers:
        - name: main
          image: pecia
          command: [dask, scheduler, --no-dashboard, "--dashboard-address=127.0.0.1:8787"]
---
apiVersion: v1
kind: Service
metadata: { name: dask-scheduler }
spec: { selector: { app: dask-scheduler }, ports: [{ name: tasks, port: 8786 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: dask-worker }
spec:
  replicas: 2
  selector: { matchLabels: { app: dask-worker } }
  template:
    metadata: { labels: { app: dask-worker } }
    spec:
      containers:
        - name: main
          image: pecia
          command: [dask, worker, "tcp://dask-scheduler:8786", --no-dashboard]
