apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources: [workloads.yaml]

configMapGenerator:
  - name: settings
    behavior: merge
    literals: ["PECIA_SCHEDULER=tcp://dask-scheduler:8786"]

# `find` and its workers share their scratch files.
patches:
  - target: { kind: Deployment, name: alignment|dask-worker }
    patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: any }
      spec:
        template:
          spec:
            securityContext: { fsGroup: 10001 }
            containers:
              - name: main
                volumeMounts: [{ name: scratch, mountPath: /var/tmp/pecia }]
            volumes: [{ name: scratch, persistentVolumeClaim: { claimName: scratch } }]
