// The other end of node.py: a request on each line of input, and any answer on a line of output.
// A worker evaluates, so that this thread sees the time run out, or the parent die, in any loop.
import { createInterface } from "node:readline";
import { constants, createContext, runInContext, runInThisContext } from "node:vm";
import { isMainThread, parentPort, Worker } from "node:worker_threads";

/** About what a browser's tab allows. */
const resourceLimits = { stackSizeMb: 1, maxOldGenerationSizeMb: 1024 };

function supervise() {
  const worker = new Worker(new URL(import.meta.url), { resourceLimits, stdout: true });
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  /** @param {string} line */
  const answer = (line) => {
    clearTimeout(timer);
    process.stdout.write(`${line}\n`);
  };
  /** @param {unknown} cause */
  const stop = (cause) => answer(JSON.stringify({ stopped: String(cause) }));
  const die = () => process.kill(process.pid, "SIGKILL");

  worker.stdout.pipe(process.stderr);
  worker.on("message", answer).on("error", stop).on("exit", stop);
  process.stdout.on("error", die);
  createInterface(process.stdin)
    .on("close", die)
    .on("line", (line) => {
      const { seconds, ...request } = JSON.parse(line);
      if (seconds) timer = setTimeout(stop, seconds * 1000, `it took over ${seconds} seconds`);
      worker.postMessage(request);
    });
}

/** @param {string} expression */
async function evaluate(expression) {
  try {
    return `{"value":${encode(await runInThisContext(expression))}}`;
  } catch (error) {
    return JSON.stringify({ error: String(error) });
  }
}

/** JSON.stringify would write NaN and the infinities as null; Python's parser reads their names.
 * A typed array goes as its bytes in base 64, which is far quicker to write and to read.
 * @param {any} x
 * @returns {string} */
function encode(x) {
  if (Object.is(x, -0)) return "-0.0";
  if (typeof x === "number" || typeof x === "bigint") return String(x);
  if (Array.isArray(x)) return `[${Array.from(x, encode).join()}]`;
  if (ArrayBuffer.isView(x))
    return `"${Buffer.from(x.buffer, x.byteOffset, x.byteLength).toString("base64")}"`;
  if (!x || typeof x !== "object") return JSON.stringify(x) ?? "null";
  const pairs = Object.keys(x).map((key) => `${encode(key)}:${encode(x[key])}`);
  return `{${pairs.join()}}`;
}

Object.assign(globalThis, {
  // A script cannot use import() itself.
  load: (/** @type {string} */ url) => import(url),
  // Without this constant, each use of a global such as Math would call out of the context.
  isolated: (/** @type {string} */ code) =>
    runInContext(code, createContext(constants.DONT_CONTEXTIFY)),
});
if (isMainThread) supervise();
parentPort?.on("message", ({ expression, is_told }) => {
  if (is_told) runInThisContext(expression);
  else evaluate(expression).then((answer) => parentPort?.postMessage(answer));
});
