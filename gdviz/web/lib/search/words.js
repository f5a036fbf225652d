/** Text or HTML as search compares it: each word after one space, with no case, accent or
 * apostrophe. So one such string includes another only from the start of a word.
 * @param {string} text */
export const plain = (text) =>
  ` ${text}`
    .toLowerCase()
    .normalize("NFD")
    .replace(/['’\p{M}]/gu, "")
    .replace(/(<.*?>|[^\p{L}\p{N}])+/gu, " ");
