// In JupyterLab, an output's frame is as tall as what it holds, and as dark as the page round it.
const frame = /** @type {HTMLElement | null} */ (window.frameElement);

if (frame) {
  const outer = frame.ownerDocument.body;
  const follow = () => {
    const isDark = outer.dataset.jpThemeLight === "false";
    document.body.dataset.mdColorScheme = isDark ? "slate" : "default";
    document.documentElement.style.background = getComputedStyle(document.body).backgroundColor;
  };
  follow();
  new MutationObserver(follow).observe(outer, { attributeFilter: ["data-jp-theme-light"] });
  new ResizeObserver(() => {
    frame.style.height = `${document.body.offsetHeight + 1}px`;
  }).observe(document.body);
}
