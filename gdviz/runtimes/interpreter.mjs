// Runs the script of a page's Python worker in Node, for interpreter.py.
import { readFileSync } from "node:fs";

// Pyodide takes other paths in Node, where it also has the machine's shell, files and network.
for (const name of ["process", "WebSocket"]) Reflect.deleteProperty(globalThis, name);
Object.assign(globalThis, { self: globalThis, WorkerGlobalScope: Object, location: "file:///" });
Object.assign(console, { log() {}, warn() {}, error() {} });

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
/** @param {string} path A part, which ends with its file in quotation marks. */
const payload = (path) => read(path).split('"').at(-2) ?? "";

/** @type {typeof import("../web/code/worker.js")} */
let worker;

/** @param {import("../web/code/parts.d.ts").Request} request */
export async function ask(request) {
  /** @type {string[]} */
  const reports = [];
  return { ...(await worker.answer(request, (json) => reports.push(json))), reports };
}

/** @param {string} script @param {string[]} paths */
export async function boot(script, ...paths) {
  worker = await import(`data:text/javascript,${encodeURIComponent(read(script))}`);
  const [glue, wasm, stdlib] = paths.map(payload);
  return ask({ boot: { glue, wasm, stdlib } });
}

/** @param {string} path */
export const install = (path) => ask({ install: payload(path) });
