// Loaded by theme.js on the first search from a folder.
import { IFrameWorker } from "iframe-worker";

/** Start the search worker, and pass its messages on to the stand-in that Material holds.
 * @param {string} url
 * @param {EventTarget & {onmessage?: (event: MessageEvent) => void}} standIn */
function gdSearch(url, standIn) {
  const worker = new IFrameWorker(url);
  worker.onmessage = (event) => {
    standIn.dispatchEvent(new MessageEvent("message", { data: event.data }));
    standIn.onmessage?.(event);
  };
  return worker;
}

// Material's worker looks for the second name.
Object.assign(window, { gdSearch, IFrameWorker });
