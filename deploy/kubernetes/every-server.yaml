# Merged into the gateway and each service.
apiVersion: apps/v1
kind: Deployment
metadata: { name: any }
spec:
  template:
    metadata:
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "8000" }
    spec:
      terminationGracePeriodSeconds: 40
      securityContext: { fsGroup: 10001 }
      containers:
        - name: main
          image: pecia
          command: [pecia, serve, --host=0.0.0.0, --port=8000, --grpc-port=50051]
          envFrom:
            - secretRef: { name: pecia }
            - configMapRef: { name: settings }
          env:
            - name: PECIA_DATABASE_URL
              value: postgresql://pecia:$(PECIA_DATABASE_PASSWORD)@postgres/pecia
          ports:
            - { name: http, containerPort: 8000 }
            - { name: grpc, containerPort: 50051 }
          resources:
            requests: { cpu: 250m, memory: 1Gi }
          # A migration may take minutes.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          # Calls keep arriving until the cluster has told everyone that the pod is stopping.
          lifecycle:
            preStop: { exec: { command: [sleep, "5"] } }
