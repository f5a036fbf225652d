// Python in a worker of its own. All of a page's Pythons share one download of each part.
import { part } from "./part.js";

// Pyodide needs a module worker, which from a folder can come only from a data: URL. That is too
// short for the real script, which follows as a message. WebKit imports no blob: URL here.
const BOOTSTRAP = `data:text/javascript,onmessage = ({ data, ports: [port] }) =>
  import("data:text/javascript," + encodeURIComponent(data)).then(({ answer }) => {
    const post = (message) => port.postMessage(message);
    port.onmessage = async ({ data }) => post(await answer(data, post));
  }).catch(reportError)`;

/** Any other part is an archive of modules. */
const CORE = ["python", "glue", "wasm", "stdlib"];

/** @param {string} name @param {string} message */
const failure = (name, message) => Object.assign(Error(message), { name });

export class Python {
  #worker = new Worker(BOOTSTRAP, { type: "module" });
  #port;
  #loaded = new Set();
  /** Settles once the last request has been answered. @type {Promise<unknown>} */
  #idle = Promise.resolve();
  /** @type {Error | undefined} */
  #ended;
  /** Fails the request in hand. @type {((error: Error) => void) | undefined} */
  #fail;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#worker.onerror = ({ message }) => this.#stop(failure("PythonCrash", message));
    this.#worker.postMessage(WORKER_JS, [port2]);
  }

  /** Download and install those of `parts` that it lacks. On a failure, it ends.
   * @param {string[]} parts As `parts_for` names them in the build.
   * @param {(fraction: number) => void} [onProgress] */
  async load(parts, onProgress) {
    const names = parts.filter((name) => !this.#loaded.has(name));
    let arrived = 0;
    const progress = () => onProgress?.(++arrived / (names.length + 1));
    for (const name of names) {
      this.#loaded.add(name);
      part(name).then(progress, () => {});
    }
    const steps = names
      .filter((name) => !CORE.includes(name))
      .map((name) => async () => ({ install: await part(name) }));
    const boot = async () => {
      const [glue, wasm, stdlib] = await Promise.all([part("glue"), part("wasm"), part("stdlib")]);
      return { boot: { glue, wasm, stdlib } };
    };
    try {
      const all = names.includes("wasm") ? [boot, ...steps] : steps;
      await Promise.all(all.map((step) => this.#ask(step())));
    } catch (error) {
      this.#stop(/** @type {Error} */ (error));
      throw error;
    }
  }

  /** Return what a Python function makes of `text`. Calls take turns.
   * Rejects with an error named "PythonError", "PythonCrash" or, after `end`, "AbortError".
   * @param {string} target As "module:function".
   * @param {string} text
   * @param {(report: any) => void} [onReport] Hears what Python gives to `report`. */
  call(target, text, onReport) {
    return this.#ask(Promise.resolve({ target, text }), onReport);
  }

  /** Stop at once, whatever Python is doing. */
  end() {
    this.#stop(failure("AbortError", "Python was ended"));
  }

  /** @param {Error} reason */
  #stop(reason) {
    this.#ended ??= reason;
    this.#port.onmessage = null;
    this.#port.close();
    this.#worker.terminate();
    this.#fail?.(this.#ended);
  }

  /** @param {Promise<import("./parts.d.ts").Request>} request
   * @param {(report: any) => void} [onReport]
   * @returns {Promise<string>} */
  #ask(request, onReport) {
    const answered = Promise.all([request, this.#idle]).then(
      ([message]) =>
        new Promise((resolve, reject) => {
          if (this.#ended) return reject(this.#ended);
          this.#fail = reject;
          this.#port.onmessage = ({ data }) => {
            if (typeof data === "string") onReport?.(JSON.parse(data));
            else if (data.error === "PythonCrash") this.#stop(failure(data.error, data.message));
            else if (data.error) reject(Object.assign(failure(data.error, data.message), data));
            else resolve(data.text);
          };
          this.#port.postMessage(message);
        }),
    );
    this.#idle = Promise.allSettled([answered, this.#idle]).then(() => {});
    return answered;
  }
}

/** Start a Python with these parts. If that fails, it may be tried again.
 * @param {string[]} parts
 * @param {(fraction: number) => void} [onProgress] */
export async function start(parts, onProgress) {
  const python = new Python();
  await python.load(parts, onProgress);
  return python;
}
