apiVersion: apps/v1
kind: Deployment
metadata:
  name: othello
spec:
  # No replica count: the autoscaler owns it, and every apply would reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: othello
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: othello
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # Over OTHELLO_DRAIN_MS and OTHELLO_GRACE_MS together.
      terminationGracePeriodSeconds: 75
      automountServiceAccountToken: false
      # The Service would add variables named OTHELLO_*, which is where the settings live.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: othello
      containers:
        - name: othello
          # Replace with the name that you pushed the image under.
          image: othello:1.3.0
          ports:
            - name: http
              containerPort: 8080
          env:
            # Requests keep arriving until every node has heard that the pod is going.
            - name: OTHELLO_DRAIN_MS
              value: "10000"
            # The longest time limit, so that a rollout cuts no search short.
            - name: OTHELLO_GRACE_MS
              value: "60000"
            # Under the CPU limit: searches that use it up get the whole pod throttled, quick routes too.
            - name: OTHELLO_THREADS
              value: "2"
            - name: OTHELLO_LOG_FORMAT
              value: json
          resources:
            requests:
              cpu: "1"
              memory: 256Mi
            limits:
              cpu: "3"
              memory: 512Mi
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
            # A replica at its connection limit refuses probes too, and a restart would not help it.
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
