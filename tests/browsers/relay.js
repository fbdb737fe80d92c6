// Stands between a browser and the server. It adds faults.js to the page, and passes all else on as it arrives.

import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { listen } from "./listen.js";

/** The page's policy forbids inline scripts. */
const WATCHER_PATH = "/faults.js";

function sendWatcher(outgoing) {
  outgoing.writeHead(200, { "content-type": "text/javascript" });
  return pipeline(createReadStream(new URL("faults.js", import.meta.url)), outgoing);
}

async function sendWatchedPage(reply, outgoing) {
  const page = await text(reply);
  const watched = page.replace("<script", `<script src="${WATCHER_PATH}"></script><script`);
  outgoing.writeHead(200, { ...reply.headers, "content-length": Buffer.byteLength(watched) });
  outgoing.end(watched);
}

/** Each relay has its own port. That makes it a new origin, for which the browser has stored nothing. */
export async function startRelay(serverAddress) {
  const replyTypes = new Set();

  async function relay(incoming, outgoing) {
    const { url, method } = incoming;
    if (url === WATCHER_PATH) return sendWatcher(outgoing);
    const isPage = url === "/";
    const headers = isPage ? { ...incoming.headers, "accept-encoding": "identity" } : incoming.headers;
    const forwarded = request(serverAddress, { path: url, method, headers, agent: false });
    const [[reply]] = await Promise.all([once(forwarded, "response"), pipeline(incoming, forwarded)]);
    replyTypes.add(reply.headers["content-type"]);
    if (isPage && reply.statusCode === 200) return sendWatchedPage(reply, outgoing);
    outgoing.writeHead(reply.statusCode, reply.headers);
    return pipeline(reply, outgoing);
  }

  // The page abandons requests whenever the position changes, so a broken one is no fault.
  const server = createServer((incoming, outgoing) => relay(incoming, outgoing).catch(() => outgoing.destroy()));
  return { address: `http://${await listen(server)}/`, replyTypes };
}
