/** Return the file that a part holds, gzipped and in base 64.
 * @param {string} base64
 * @param {string} [type] */
export function unpacked(base64, type = "application/octet-stream") {
  // Several times quicker than fetching a data: URL, and older than Uint8Array.fromBase64.
  const text = atob(base64);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
  const body = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}
