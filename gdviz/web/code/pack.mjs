// Packs Pyodide, NumPy and the kit as parts in dist/parts, whenever what goes into them changes.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";
import { kitSources } from "./kit.mjs";

/** hatch_build.py downloads them. */
const WHEELS = ".cache/wheels";
const RECIPE = ["code/pack.mjs", "code/pack.py", "code/requirements.txt", "../runtimes/repack.py"];
const PYODIDE = "Pyodide (MPL-2.0), with CPython (PSF-2.0): https://github.com/pyodide/pyodide";
const NUMPY = "NumPy (BSD-3-Clause; its licences are inside): https://github.com/numpy/numpy";
const KIT = "gdviz, ContourPy (BSD-3-Clause) and typing_extensions (PSF-2.0); licences are inside";

/** @param {string} name @param {Uint8Array} bytes @param {string} credit */
function writePart(name, bytes, credit) {
  const base64 = gzipSync(bytes).toString("base64");
  writeFileSync(`dist/parts/${name}.js`, `/*! ${credit} */(self.gdParts??={}).${name}="${base64}"`);
}

/** Call a function of pack.py in a new Pyodide that has `sources`, and return its file system.
 * @param {string} name @param {string[]} sources */
async function runPacker(name, sources = []) {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  /** @param {string} from @param {string} to */
  const copy = (from, to) => {
    pyodide.FS.mkdirTree(dirname(`/home/pyodide/${to}`));
    pyodide.FS.writeFile(to, readFileSync(from));
  };
  for (const wheel of readdirSync(WHEELS)) copy(`${WHEELS}/${wheel}`, `${wheel.split("-")[0]}.whl`);
  for (const source of sources) copy(source, source.replace("..", "gdviz"));
  copy("../runtimes/repack.py", "repack.py");
  pyodide.runPython(`${readFileSync("code/pack.py", "utf8")}\n${name}()`);
  for (const file of pyodide.FS.readdir("licences")) {
    if (!file.endsWith(".txt")) continue;
    writeFileSync(`dist/licences/${file}`, pyodide.FS.readFile(`licences/${file}`));
  }
  return pyodide.FS;
}

async function packRuntime() {
  const files = await runPacker("pack_runtime");
  writePart("glue", readFileSync("node_modules/pyodide/pyodide.asm.mjs"), PYODIDE);
  writePart("wasm", readFileSync("node_modules/pyodide/pyodide.asm.wasm"), PYODIDE);
  writePart("stdlib", files.readFile("stdlib.zip"), PYODIDE);
  writePart("numpy", files.readFile("numpy.zip"), NUMPY);
  const lock = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
  const facts = JSON.parse(files.readFile("facts.json", { encoding: "utf8" }));
  writeFileSync("dist/pyodide.json", JSON.stringify({ version, ...facts, lock }));
}

/** Run `pack`, unless it last ran on the same `sources`.
 * @param {string} name @param {string[]} sources @param {() => Promise<void>} pack */
async function ifChanged(name, sources, pack) {
  const hash = createHash("sha256").update(version);
  for (const path of [...RECIPE, ...sources]) hash.update(path).update(readFileSync(path));
  const [stamp, digest] = [`.cache/${name}.sha256`, hash.digest("hex")];
  const made = existsSync(`dist/parts/${name}.js`) && existsSync(stamp);
  if (made && readFileSync(stamp, "utf8") === digest) return;
  await pack();
  writeFileSync(stamp, digest);
}

export async function packPython() {
  for (const folder of ["dist/parts", "dist/licences"]) mkdirSync(folder, { recursive: true });
  await ifChanged("stdlib", [], packRuntime);
  const sources = kitSources();
  await ifChanged("kit", sources, async () =>
    writePart("kit", (await runPacker("pack_kit", sources)).readFile("kit.zip"), KIT),
  );
}
