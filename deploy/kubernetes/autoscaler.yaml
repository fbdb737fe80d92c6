apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: othello
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: othello
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          # Of the one requested CPU, which is half of what a pod's two search threads can use.
          averageUtilization: 100
