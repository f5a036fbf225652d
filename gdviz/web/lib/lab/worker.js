// The "javascript" engine: the page's translated program, in a worker.

/** @typedef {import("./engine.js").Reply} Reply */

/** Work that is about to finish is cheaper to wait for than a new worker is to start. */
const PATIENCE = 120;

/** The worker's whole script. It travels as text, so it may use nothing from outside itself.
 * @param {(request: unknown) => Reply} serve */
function listen(serve) {
  self.onmessage = ({ data }) => {
    const began = Date.now();
    try {
      // Long work leaves garbage that would pile up from run to run.
      postMessage({ ...serve(data), ended: Date.now() - began > 400 });
    } catch (error) {
      postMessage({ fault: /** @type {Error} */ (error).message, ended: true });
    }
  };
}

/** @type {import("./engine.js").Opener} */
export function inWorker(_, { name }, reply) {
  const program = Reflect.get(window, "gdProgram");
  const script = `(${listen})((${program})()[${JSON.stringify(`lab ${name}`)}])`;
  // From a folder, only a Blob can be a worker.
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address);
  URL.revokeObjectURL(address);
  worker.onmessage = ({ data }) => reply(data);
  worker.onerror = ({ message }) => reply({ fault: message ?? "", ended: true });
  return {
    patience: PATIENCE,
    ask: (request) => worker.postMessage(request),
    end: () => worker.terminate(),
  };
}
