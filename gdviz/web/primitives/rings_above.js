// Marching squares, as a walk round the edge of the high ground. d3-contour weighs three times as
// much, and parts every saddle where contourpy does not.

/** @param {number[]} heights @param {number} width @param {number[]} levels */
export default function ringsAbove(heights, width, levels) {
  /** Off the grid there is no height, which is above no level.
   * @param {number} x @param {number} y */
  const height = (x, y) =>
    x >= 0 && x < width && y >= 0 && y * width < heights.length ? heights[y * width + x] : NaN;

  return levels.map((level) => {
    const rings = [];
    const passed = new Set();
    for (let start = 0; start < heights.length; start++) {
      if (!(heights[start] >= level) || (start % width && heights[start - 1] >= level)) continue;
      if (passed.has(start)) continue;
      // The walker stands on a sample above the level and faces one that is not, first to the left.
      let [x, y, dx, dy] = [start % width, Math.floor(start / width), -1, 0];
      const ring = [];
      do {
        if (dx < 0) passed.add(y * width + x);
        const [here, ahead] = [height(x, y), height(x + dx, y + dy)];
        const [beside, across] = [height(x - dy, y + dx), height(x - dy + dx, y + dx + dy)];
        const share = (here - level) / (here - ahead) || 0;
        ring.push([x + share * dx, y + share * dy]);
        // At a saddle, the mean of the four says whether the high corners are joined.
        if (across >= level && (beside >= level || here + ahead + beside + across > 4 * level))
          [x, y, dx, dy] = [x - dy + dx, y + dx + dy, dy, -dx];
        else if (beside >= level) [x, y] = [x - dy, y + dx];
        else [dx, dy] = [-dy, dx];
      } while (dx >= 0 || y * width + x !== start);
      rings.push([...ring, ring[0]]);
    }
    return rings;
  });
}
