let reported = 0;

/** Tell the page, at most about once in three frames. The build's check has no page to tell.
 * @param {number} progress */
export default function reportProgress(progress) {
  if (typeof postMessage === "undefined" || Date.now() - reported < 50) return;
  reported = Date.now();
  postMessage({ progress });
}
