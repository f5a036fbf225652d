// Puts back what gdviz/export/packing.py took out of an exported page, and starts its widgets.
import { unpacked } from "../code/unpacked.js";

/** @param {HTMLOrSVGScriptElement} packet */
async function unpack(packet) {
  /** @type {Record<"scripts" | "frames" | "templates", string[]>} */
  const { scripts, frames, templates } = await unpacked(packet.dataset.packed ?? "").json();
  document.querySelectorAll("gd-player[data-frames]").forEach((player, index) => {
    player.setAttribute("data-frames", frames[index]);
  });
  document.querySelectorAll("template").forEach((template, index) => {
    template.innerHTML = templates[index];
  });
  for (const text of scripts) {
    document.body.append(Object.assign(document.createElement("script"), { text }));
  }
}

// Where it cannot, the page keeps its widgets as still pictures, under a notice that says why.
if (document.currentScript && window.DecompressionStream) unpack(document.currentScript);
