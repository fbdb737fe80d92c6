// What a worker does, under Node or in a browser.

/** @import { Call, Order, Report } from "./types.js" */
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
    const [mediaType, text] = "moreRows" in order ? service.more_rows() : await answer(order, report);
    report({ reply: { mediaType, text } });
  } catch (error) {
    report({ failure: String(error) });
  }
}

/**
 * @param {Call} call
 * @param {(report: Report) => void} report
 * @returns {Promise<string[]>} A media type and a text.
 */
async function answer({ name, json, file, wantsProgress, opensTable }, report) {
  const refusal = file && Service.refusal_of_file(file.size);
  if (refusal) return refusal;
  const bytes = file && new Uint8Array(await file.arrayBuffer());
  if (opensTable) return service.open_table(json, bytes);
  const onProgress = (/** @type {string} */ progress) => report({ progress });
  return service.answer(name, json, bytes, wantsProgress ? onProgress : null);
}
