// The "javascript" engine: the page's translated program, in a worker if the host allows one.
import { part } from "../../code/part.js";
import { missingIn } from "./news.js";

/** @typedef {import("./engine.js").Reply} Reply */
/** @typedef {import("./engine.js").Request} Request */

/** Work that is about to finish is cheaper to wait for than a new worker is to start. */
const PATIENCE = 120;

/** Return what answers a lab's requests. It travels as text, so it may use nothing from outside.
 * @param {() => Record<string, (request: Request) => Reply>} program
 * @param {string} name
 * @param {(reply: Reply) => void} reply */
function serve(program, name, reply) {
  const lab = program()[`lab ${name}`];
  return (/** @type {{data: Request}} */ { data }) => {
    const began = Date.now();
    try {
      // Long work leaves garbage that would pile up from run to run.
      reply({ ...lab(data), ended: Date.now() - began > 400 });
    } catch (error) {
      reply({ fault: /** @type {Error} */ (error).message, ended: true });
    }
  };
}

/** Compute on the page's own thread. @param {string} name @param {Request} request @returns {Reply} */
export const atOnce = (name, request) => Reflect.get(window, "gdProgram")()[`lab ${name}`](request);

/** Where the page's program stops at what it has left out, fetch the whole one and ask again.
 * @param {Reply} reply @param {Element} lab @returns {Reply | Promise<Reply>} */
function withWholeProgram(reply, lab) {
  const script = document.querySelector("script[data-whole]");
  if (reply.fault !== "abridged" || !script) return reply;
  return part(`${script.getAttribute("data-whole")}`).then(
    () => ({ ended: true, again: true }),
    () => ({ ended: true, error: missingIn(lab) }),
  );
}

/** @type {import("./engine.js").Opener} */
export function inWorker(lab, { name }, tell) {
  const reply = async (/** @type {Reply} */ reply) => tell(await withWholeProgram(reply, lab));
  const program = Reflect.get(window, "gdProgram");
  const script = `onmessage=(${serve})(${program},${JSON.stringify(name)},postMessage)`;
  // From a folder, only a Blob can be a worker.
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Request | undefined} */
  let asked;
  /** @type {(data: Request) => void} */
  let send = (data) => worker?.postMessage(data);

  // A Content-Security-Policy may refuse the worker, at once or later. The page then does the work.
  const doWithout = () => {
    send = (data) => setTimeout(() => serve(program, name, reply)({ data }));
    if (asked) send(asked);
  };
  try {
    worker = new Worker(address);
    worker.onmessage = ({ data }) => reply(data);
    worker.onerror = doWithout;
  } catch {
    doWithout();
  }
  URL.revokeObjectURL(address);

  return {
    patience: PATIENCE,
    ask(request) {
      asked = request;
      send(request);
    },
    end: () => worker?.terminate(),
  };
}
