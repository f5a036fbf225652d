/** Return a function that makes sure the page has a part's CSS. Instant navigation removes it.
 * @param {string} css */
export function styler(css) {
  const style = Object.assign(document.createElement("style"), { textContent: css });
  return () => style.isConnected || document.head.append(style);
}
