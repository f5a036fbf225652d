// Puts back what gdviz/export/packing.py took out of an exported page, and starts its widgets.

/** @param {HTMLOrSVGScriptElement} packet */
async function unpack(packet) {
  const bytes = Uint8Array.from(atob(packet.dataset.packed ?? ""), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Record<"scripts" | "frames" | "templates", string[]>} */
  const { scripts, frames, templates } = await new Response(stream).json();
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

if (document.currentScript) unpack(document.currentScript);
