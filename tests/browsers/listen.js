import { once } from "node:events";

/** Listens on a free port of the loopback until the process ends, and returns `host:port`. */
export async function listen(server) {
  server.listen(0, "127.0.0.1");
  server.unref();
  server.on("connection", (socket) => socket.unref());
  await once(server, "listening");
  return `127.0.0.1:${server.address().port}`;
}
