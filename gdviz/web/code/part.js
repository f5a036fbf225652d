// Parts are what a page loads on demand. Each is a classic script, the only thing that a page
// opened from a folder can load, and puts itself in `gdParts`. gdviz/runtimes/parts.py lists them.
import { unpacked } from "./unpacked.js";

/** @typedef {import("./parts.d.ts").Parts} Parts */

/** Load a part, unless the page already has it, as an export does. A failure is not remembered.
 * @template {string} Name
 * @param {Name} name
 * @returns {Promise<Name extends keyof Parts ? Parts[Name] : string>} */
export async function part(name) {
  window.gdParts ??= {};
  const parts = window.gdParts;
  parts[name] ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    const root = document.getElementById("gd-page")?.dataset.root || ".";
    script.src = `${root}/assets/gdviz/parts/${name}.js`;
    script.onload = script.onerror = () => {
      script.remove();
      if (!(parts[name] instanceof Promise)) return resolve(parts[name]);
      delete parts[name];
      reject(Error(script.src));
    };
    document.head.append(script);
  });
  return /** @type {any} */ (parts[name]);
}

/** Load the data that the build gave to `Page.add_part`. Each call decodes a new copy.
 * @param {string} name */
export const dataPart = async (name) => unpacked(await part(name)).json();
