# docs/deployment.md says how to apply it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: pecia

resources: [gateway.yaml, services.yaml, postgres.yaml, network.yaml]
# components: [dask]

# Add newName with the registry that you have pushed the image to.
images:
  - { name: pecia, newTag: 0.1.0 }

configMapGenerator:
  - name: settings
    literals:
      - >-
        PECIA_SERVICES=indexing=indexing:50051
        recommendation=recommendation:50051
        alignment=alignment:50051
        clustering=clustering:50051
        consensus=consensus:50051
      - PECIA_WEBHOOK_HOSTS=
      - PECIA_SCHEDULER=

patches:
  - path: every-pod.yaml
    target: { kind: Deployment|StatefulSet }
  - path: every-server.yaml
    target: { kind: Deployment|StatefulSet, labelSelector: runs=pecia-serve }
