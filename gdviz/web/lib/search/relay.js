// Stands between the page's search box and its worker. theme.js loads it, and hands it the rest.
import { ranking } from "./ranking.js";

/** @typedef {{url: string, port: MessagePort, Native: typeof Worker, showFound: () => void}} Given */

export const given = /** @type {Given} */ (Object(document.currentScript).given);

/** Pass messages both ways. Material's are improved, and Zensical's, which differ, are left alone.
 * @param {Pick<Worker, "onmessage"> & {postMessage(data: unknown): void}} worker */
export function relay(worker) {
  /** @type {ReturnType<typeof ranking>} */
  let rank;
  let query = "";
  /** @type {string[]} */
  let sought;
  given.port.onmessage = ({ data: message }) => {
    if (message.data?.docs) rank = ranking(message.data.docs);
    if (typeof message.data === "string") {
      // A phone types curly apostrophes, and the index has straight ones.
      query = message.data = message.data.replace(/’/g, "'");
    }
    worker.postMessage(message);
  };
  worker.onmessage = ({ data: message }) => {
    if (message.data?.items) sought = rank?.(query, message.data.items);
    given.port.postMessage(message);
  };

  // A result's link tells search-found.js what to look for. One on this page must not reload it.
  /** @type {HTMLElement | null} */
  const search = document.querySelector(".md-search");
  search?.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link) return;
    link.search += `&find=${sought}`;
    if (link.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // instant navigation would fetch it again
    history.pushState(null, "", link.href);
    given.showFound();
  });
}
