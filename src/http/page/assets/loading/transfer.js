// Hears of files and text that are chosen, or are pasted or dropped anywhere on the page.

import { byId, isField } from "../dom.js";

/**
 * @param {(files: File[]) => void} onFiles
 * @param {(text: string) => void} onText
 */
export function onTransfer(onFiles, onText) {
  /** @param {DataTransfer | null} transfer */
  function take(transfer) {
    const text = transfer?.getData("text/plain");
    if (transfer?.files.length) onFiles([...transfer.files]);
    else if (text) onText(text);
  }

  const picker = byId("file", HTMLInputElement);
  byId("choose-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.length) onFiles([...picker.files]);
    // Otherwise choosing the same file again would do nothing.
    picker.value = "";
  });
  document.addEventListener("paste", (event) => {
    if (!isField(event.target)) take(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (isField(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
}
