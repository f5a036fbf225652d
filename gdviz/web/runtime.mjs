// What translated programs are made of: the runtime, entry by entry, and the primitives' twins.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { transform } from "esbuild";
import { bundleText } from "./bundle.mjs";

const FOLDER = "../translate/runtime";
const DECLARATION = /^export (?:const ([\w$]+) =|(class|function) (\w+))/gm;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** Compact programs give these names to entries, so no entry's variable may hide one. esbuild avoids
 * a name that is in use. */
const TAKEN = [
  ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ$_dmgbyxvwkjqz",
  ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second)),
].filter((name) => !["do", "if", "in"].includes(name));

/** The runtime's own properties, which translated code never names. Its names never start so. */
const PRIVATE = Object.fromEntries(
  "store type rows cols offset down across data isView isLocked isWorded within $mark $keys $signature"
    .split(" ")
    .map((name, i) => [name, `$${"etrnsoaiclfuhdp"[i]}`]),
);

/** @param {string} path @param {string} text */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Write each top-level `export` as an expression, split at the names of the others that it uses.
 * @param {string} path */
export async function bundleRuntime(path) {
  const parts = readdirSync(FOLDER)
    .sort()
    .flatMap((file) => readFileSync(`${FOLDER}/${file}`, "utf8").split(DECLARATION).slice(1));
  const names = [];
  /** With the declarations gone, this marks exactly the places that refer to an entry.
   * @type {Record<string, string>} */
  const define = {};
  // Minified together, the entries all use the same few letters, which compresses best.
  let source = `use(${TAKEN});`;
  while (parts.length) {
    const [constant, keyword = "", name = constant, rest] = parts.splice(0, 4);
    // A whole number is written out wherever it is used.
    const number = rest.match(/^ (-?\d+);/)?.[1];
    define[name] = number ?? `ENTRY_${name}`;
    if (number) continue;
    names.push(name);
    source += `\nNEXT_ENTRY = ${keyword} ${rest};`;
  }
  const mangleProps = RegExp(`^(${Object.keys(PRIVATE).join("|").replaceAll("$", "\\$")})$`);
  const options = {
    minify: true,
    target: "es2022",
    define,
    charset: /** @type {const} */ ("utf8"),
  };
  const { code } = await transform(source, { ...options, mangleProps, mangleCache: PRIVATE });
  const codes = code
    .replace(/;\n$/, "")
    .replace(/\bconst\b/g, "let")
    .split(/[,;]NEXT_ENTRY=/);
  const entries = names.map((name, i) => [name, codes[i + 1].split(/ENTRY_([\w$]+)/)]);
  write(path, JSON.stringify(Object.fromEntries(entries)));
}

/** Write a module's default export as an expression.
 * @param {string} file @param {string} folder */
export async function bundleTwin(file, folder) {
  const stdin = { contents: `export { default } from "./${file}"`, resolveDir: "." };
  const code = await bundleText({ stdin, format: "esm", outfile: basename(file) });
  const body = code.replace(/export\{([\w$]+) as default\};\s*$/, "return $1");
  write(`${folder}/${basename(file)}`, `(()=>{${body}})()`);
}
