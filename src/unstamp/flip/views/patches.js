// Returns the patches of ones that some flips make, in reading order. Cells that touch, if only
// at a corner, are in one patch. Each has its `first` cell, its `size` and the `box` around it.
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
  for (let start = cells.indexOf(1); start >= 0; start = cells.indexOf(1, start)) {
    let [top, left, bottom, right, size] = [rows, columns, 0, 0, 0];
    cells[start] = 0;
    for (const waiting = [start]; waiting.length > 0; size++) {
      const at = waiting.pop();
      const [y, x] = place(at);
      [top, left] = [Math.min(top, y), Math.min(left, x)];
      [bottom, right] = [Math.max(bottom, y + 1), Math.max(right, x + 1)];
      for (const step of around) {
        if (!cells[at + step]) continue;
        cells[at + step] = 0;
        waiting.push(at + step);
      }
    }
    patches.push({ first: place(start), size, box: [top, left, bottom, right] });
  }
  return patches;
}
