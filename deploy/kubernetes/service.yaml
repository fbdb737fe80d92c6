apiVersion: v1
kind: Service
metadata:
  name: othello
spec:
  selector:
    app.kubernetes.io/name: othello
  ports:
    - name: http
      port: 80
      targetPort: http
