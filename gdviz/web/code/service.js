// Python in a worker of its own. All of a page's Pythons share one download of each part.
import { part } from "./part.js";

// Pyodide needs a module worker, which from a folder can come only from a data: URL. That is too
// short for the real script, which follows as a message. WebKit imports no blob: URL here.
// It replies with the obstacle to running Python, if there is one.
const BOOTSTRAP = `data:text/javascript,onmessage = ({ data, ports: [port] }) =>
  import("data:text/javascript," + encodeURIComponent(data)).then(({ answer }) => {
    const post = (message) => port.postMessage(message);
    port.onmessage = async ({ data }) => post(await answer(data, post));
  }, (error) => error instanceof SyntaxError ? "unsupported" : "blocked").then(postMessage)`;

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** Any other part is an archive of modules. */
const CORE = ["python", "glue", "wasm", "stdlib"];

/** @param {string} name @param {string} message */
const failure = (name, message) => Object.assign(Error(message), { name });

/** An error after which this Python is gone. Its `reason` is a key of gdviz/widgets/failures.py.
 * @param {string} message @param {import("./parts.d.ts").Reason} [reason] */
const crash = (message, reason = "crashed") =>
  Object.assign(failure("PythonCrash", message), { reason });

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  #port;
  /** Resolves once Python is known to be allowed here: until then, it is not worth downloading. */
  #allowed;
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
    this.#allowed = this.#startWorker(port2);
  }

  /** @param {MessagePort} port */
  async #startWorker(port) {
    // A Content-Security-Policy may refuse WebAssembly, the worker (at once or later) or its script.
    const obstacle = await new Promise((resolve, reject) => {
      if (!window.WebAssembly || !window.DecompressionStream) return resolve("unsupported");
      new WebAssembly.Module(EMPTY_MODULE);
      this.#fail = reject;
      this.#worker = new Worker(BOOTSTRAP, { type: "module" });
      this.#worker.onerror = reject;
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.postMessage(WORKER_JS, [port]);
    }).catch(() => "blocked");
    if (obstacle || !this.#worker) throw this.#ended ?? crash("Python cannot run here", obstacle);
    this.#worker.onerror = ({ message }) => this.#stop(crash(message));
  }

  /** Download and install those of `parts` that it lacks. On a failure, it ends.
   * @param {string[]} parts As `parts_for` names them in the build.
   * @param {(fraction: number) => void} [onProgress] */
  async load(parts, onProgress) {
    const names = parts.filter((name) => !this.#loaded.has(name));
    let arrived = 0;
    const progress = () => onProgress?.(++arrived / (names.length + 1));
    /** @param {string} name */
    const get = (name) => this.#allowed.then(() => part(name));
    for (const name of names) {
      this.#loaded.add(name);
      get(name).then(progress, () => {});
    }
    const steps = names
      .filter((name) => !CORE.includes(name))
      .map((name) => async () => ({ install: await get(name) }));
    const boot = async () => {
      const [glue, wasm, stdlib] = await Promise.all(["glue", "wasm", "stdlib"].map(get));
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
    this.#worker?.terminate();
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
            else if (data.error === "PythonCrash") this.#stop(crash(data.message, data.reason));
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
