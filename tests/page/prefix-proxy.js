import { once } from "node:events";
import { createServer, request } from "node:http";

/** A reverse proxy that offers the server under a path prefix, and nothing outside it. */
export async function startPrefixProxy(target, prefix) {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(prefix)) return outgoing.writeHead(404).end();
    const { method, headers } = incoming;
    const forwarded = request(target + incoming.url.slice(prefix.length), { method, headers }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    forwarded.on("error", () => outgoing.destroy());
    incoming.pipe(forwarded);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${proxy.address().port}${prefix}`,
    stop: () => proxy.close().closeAllConnections(),
  };
}
