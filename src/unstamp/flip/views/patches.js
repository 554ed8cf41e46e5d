// Returns the patches of ones that some flips make, in reading order. Cells that touch, if only
// at a corner, are in one patch. Each has its `first` cell, its `size`, the `box` around it, and
// `cells`, which yields each of its cells as a rectangle.
function patchesOf(rows, columns, flips) {
  const pitch = columns + 1; // The last column stays empty, and so keeps the rows apart.
  const cells = new Uint8Array((rows + 1) * pitch);
  for (const [top, left, bottom, right] of flips) {
    for (const y of [top, bottom]) for (const x of [left, right]) cells[y * pitch + x] ^= 1;
  }
  for (const step of [1, pitch]) {
    for (let at = step; at < cells.length; at++) cells[at] ^= cells[at - step];
  }
  const around = [-pitch - 1, -pitch, -pitch + 1, -1, 1, pitch - 1, pitch, pitch + 1];
  const place = (at) => [Math.floor(at / pitch), at % pitch];
  const patches = [];
  const found = new Int32Array(cells.reduce((ones, cell) => ones + cell, 0)); // Patch by patch.
  let end = 0;
  function* cellsBetween(from, to) {
    for (const at of found.subarray(from, to)) {
      const [y, x] = place(at);
      yield [y, x, y + 1, x + 1];
    }
  }
  for (let start = cells.indexOf(1); start >= 0; start = cells.indexOf(1, start)) {
    let [top, left, bottom, right] = [rows, columns, 0, 0];
    const from = end;
    cells[start] = 0;
    found[end++] = start;
    for (let next = from; next < end; next++) {
      const at = found[next];
      const [y, x] = place(at);
      [top, left] = [Math.min(top, y), Math.min(left, x)];
      [bottom, right] = [Math.max(bottom, y + 1), Math.max(right, x + 1)];
      for (const step of around) {
        if (!cells[at + step]) continue;
        cells[at + step] = 0;
        found[end++] = at + step;
      }
    }
    const [to, box] = [end, [top, left, bottom, right]];
    patches.push({ first: place(start), size: to - from, box, cells: () => cellsBetween(from, to) });
  }
  return patches;
}
