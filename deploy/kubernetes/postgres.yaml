# To use a database of your own, drop this file and change the URL in every-server.yaml.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: postgres }
spec:
  serviceName: postgres
  selector: { matchLabels: { app: postgres } }
  template:
    metadata: { labels: { app: postgres } }
    spec:
      securityContext: { runAsUser: 999, fsGroup: 999, fsGroupChangePolicy: OnRootMismatch }
      containers:
        - name: main
          image: postgres:17
          args: [-c, max_connections=300]
          env:
            - { name: PGDATA, value: /var/lib/postgresql/data/pecia }
            - { name: POSTGRES_USER, value: pecia }
            - name: POSTGRES_PASSWORD
              valueFrom: { secretKeyRef: { name: pecia, key: PECIA_DATABASE_PASSWORD } }
          readinessProbe:
            exec: { command: [pg_isready, --host=127.0.0.1, --username=pecia] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: shared-memory, mountPath: /dev/shm }
      volumes: [{ name: shared-memory, emptyDir: { medium: Memory } }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 20Gi } } }
---
apiVersion: v1
kind: Service
metadata: { name: postgres }
spec: { selector: { app: postgres }, ports: [{ name: sql, port: 5432 }] }
