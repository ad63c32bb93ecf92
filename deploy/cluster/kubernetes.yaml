# Three nodes on a PostgreSQL that you have. docs/cluster.md has the steps. Replace bees.example,
# the image, and the range of the ingress controller's addresses.
apiVersion: v1
kind: Namespace
metadata:
  name: skep
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
# The nodes keep nothing. It is a StatefulSet because each needs a public name of its own, to which
# `moved` sends players. For another replica, add its Service, its rule and its name in SKEP_HOSTS.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: skep, namespace: skep }
spec:
  replicas: 3
  serviceName: skep-nodes
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector:
    matchLabels: { app: skep }
  template:
    metadata:
      labels: { app: skep }
    spec:
      automountServiceAccountToken: false
      # Otherwise a Service called skep would become variables called SKEP_*.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: skep }
      containers:
        - name: skepd
          image: registry.example/skep:0.1.0
          env:
            - name: POD
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
            - name: SKEP_STORE
              valueFrom:
                secretKeyRef: { name: skep-store, key: url }
            - { name: SKEP_PUBLIC_URL, value: "https://$(POD).bees.example" }
            - name: SKEP_HOSTS
              value: bees.example,skep-0.bees.example,skep-1.bees.example,skep-2.bees.example
            - { name: SKEP_TRUSTED_PROXIES, value: 10.0.0.0/8 }
            - { name: SKEP_BACKUP_HOURS, value: "0" }
            - { name: SKEP_METRICS_LISTEN, value: "0.0.0.0:7538" }
            - { name: SKEP_LOG_FORMAT, value: json }
          ports:
            - { name: http, containerPort: 7537 }
            - { name: metrics, containerPort: 7538 }
          # It listens only once it has upgraded the database.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 300
          # This does not ask the database, so its absence restarts no node.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: skep, namespace: skep }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app: skep }
---
apiVersion: v1
kind: Service
metadata: { name: skep, namespace: skep }
spec:
  selector: { app: skep }
  ports: [{ name: http, port: 80, targetPort: http }]
---
# For Prometheus to find each node by.
apiVersion: v1
kind: Service
metadata: { name: skep-nodes, namespace: skep }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: skep }
  ports: [{ name: metrics, port: 7538, targetPort: metrics }]
---
apiVersion: v1
kind: Service
metadata: { name: skep-0, namespace: skep }
spec:
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: skep-0 }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: v1
kind: Service
metadata: { name: skep-1, namespace: skep }
spec:
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: skep-1 }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: v1
kind: Service
metadata: { name: skep-2, namespace: skep }
spec:
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: skep-2 }
  ports: [{ name: http, port: 80, targetPort: http }]
---
# The controller must pass WebSockets, bodies of 8 MiB, and connections that are quiet for 30 s.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: skep, namespace: skep }
spec:
  tls:
    - hosts: [bees.example, "*.bees.example"]
      secretName: skep-tls
  rules:
    - host: bees.example
      http:
        paths:
          - {
              path: /,
              pathType: Prefix,
              backend: { service: { name: skep, port: { name: http } } },
            }
    - host: skep-0.bees.example
      http:
        paths:
          - {
              path: /,
              pathType: Prefix,
              backend: { service: { name: skep-0, port: { name: http } } },
            }
    - host: skep-1.bees.example
      http:
        paths:
          - {
              path: /,
              pathType: Prefix,
              backend: { service: { name: skep-1, port: { name: http } } },
            }
    - host: skep-2.bees.example
      http:
        paths:
          - {
              path: /,
              pathType: Prefix,
              backend: { service: { name: skep-2, port: { name: http } } },
            }
