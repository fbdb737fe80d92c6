// What a worker does, under Node or in a browser.

/** @import { Order, Report } from "./types.js" */
import initialize, { Service } from "./othello.js";

/** @type {Service} */
let service;

/**
 * @param {Order} order
 * @param {(report: Report) => void} report
 */
export async function serve(order, report) {
  try {
    if ("module" in order) {
      await initialize({ module_or_path: order.module });
      service = new Service(order.hashMb);
      return report({ reply: { mediaType: "text/plain", text: "ready" } });
    }
    const file = order.file && new Uint8Array(await order.file.arrayBuffer());
    const onProgress = (/** @type {string} */ progress) => report({ progress });
    const [mediaType, text] = service.answer(order.name, order.json, file, order.wantsProgress ? onProgress : null);
    report({ reply: { mediaType, text } });
  } catch (error) {
    report({ failure: String(error) });
  }
}
