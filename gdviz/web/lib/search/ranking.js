// Lunr finds the sections that have any word of a query, but knows no phrases, and one common word
// in a title outweighs all else. This puts them in order.
import { plain } from "./words.js";

/** `defines` is what the section has in bold, from gdviz/site/search.py.
 * @typedef {{location: string, title: string, text: string, defines?: string, tags?: string[],
 *   boost?: number}} Section */
/** @typedef {Section & {score: number}} Result */

/** Return a function that sorts the results of a query, which come grouped by page. It returns the
 * phrase and its words, rarest first.
 * @param {Section[]} sections */
export function ranking(sections) {
  const texts = sections.map((section) => plain(`${section.title} ${section.text}`));
  return (/** @type {string} */ query, /** @type {Result[][]} */ pages) => {
    const phrase = plain(query).trimEnd();
    // The fewer sections have a word, or the whole phrase, the more it counts.
    const clues = [phrase, ...phrase.split(/(?= )/)]
      .map((words) => ({ words, having: sections.filter((_, i) => texts[i].includes(words)) }))
      .sort((a, b) => a.having.length - b.having.length);
    for (const results of pages) {
      for (const result of results) {
        const { location, title, defines, tags, boost = 1, score } = result;
        let rank = +plain(`${[location, title, defines, tags]}`).includes(phrase);
        for (const { having } of clues) {
          if (having.some((section) => section.location === location)) rank += 1 / having.length;
        }
        // Lunr's score settles ties.
        result.score = 1e9 * rank * boost + score;
      }
      results.sort((a, b) => b.score - a.score);
    }
    pages.sort((a, b) => b[0].score - a[0].score);
    return clues.map((clue) => clue.words);
  };
}
