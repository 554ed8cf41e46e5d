"use strict";
const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

// Shows the part of a board that is in view, and lets the user zoom and move.
class Viewer {
  // Lengths are in CSS pixels.
  static LARGEST_CELL = 80;
  static ZOOMED_CELL = 32;
  static GRID_CELL = 8;
  // A board that is too low or too narrow for its tag is a strip, whose cells are stretched.
  static LOWEST = 24;
  static NARROWEST = 48;
  static ZOOMED_STRIP = 160; // A long strip gets so much across, to leave room for zoomed cells.
  static PAPER = 1000; // The room for a board in print. The style sheet shrinks it to fit the sheet.
  static LEAST_PRINTED = 400; // It shrinks no longer side below this, even on A4 turned sideways.
  static PRINTED_PIXELS = 2000; // Along its longer side, which is about 250 to the inch on A4.
  static TALLEST = 0.62; // Of the window.
  static LEAST_INK = 0.4; // For a pixel that holds any one at all.
  // The least deltaY that is taken for a wheel's notch, which is 100 or 120. A pinch would have to
  // more than double between two frames to reach it.
  static NOTCH = 80;

  constructor(rows, columns, onPaint) {
    Object.assign(this, { rows, columns, onPaint, zoom: 1, x: 0, y: 0, flip: null });
    this.cut = 0; // Columns on the left that the stage does not widen for. See zoomBy.
    this.reach = null; // Pixels that it may reach left of the text column. Null centres it.
    this.isPrinting = false;
    this.patch = null; // If the ones are left over, the patch of them whose box is `flip`.
    // The odd corners of the board. A flip changes four, whatever its area.
    this.corners = new Uint8Array((rows + 1) * (columns + 1));
    this.stage = byId("stage");
    this.canvas = byId("board");
    this.layOut();
    this.listen();
  }

  // Whether the ones are drawn as mistakes.
  get isLeftOver() {
    return this.patch !== null;
  }

  toggle([top, left, bottom, right]) {
    for (const y of [top, bottom]) {
      for (const x of [left, right]) this.corners[y * (this.columns + 1) + x] ^= 1;
    }
  }

  // Sets the size of a cell and of the stage, and keeps the cell (x, y) at its top left in range.
  // As the zoom grows, the stage widens to fill the text column, and then the window.
  layOut() {
    const { rows, columns, isPrinting } = this;
    if (isPrinting && this.zoom > 1) return; // What is in view is printed.
    const column = isPrinting ? Viewer.PAPER : document.querySelector("h1").clientWidth;
    const { documentElement, body } = document;
    const margin = isPrinting ? 0 : (documentElement.offsetWidth - body.offsetWidth) / 2;
    const room = [column, isPrinting ? Viewer.PAPER : Viewer.TALLEST * innerHeight];
    const fit = (this.fit = Math.min(room[0] / columns, room[1] / rows, Viewer.LARGEST_CELL));
    this.mostZoom = Math.max(1, Viewer.ZOOMED_CELL / fit);
    this.zoom = clamp(this.zoom, 1, this.mostZoom);
    const side = (cells, least) => {
      if (cells * fit >= least) return cells * fit;
      const zoomed = Math.min(cells * Viewer.ZOOMED_CELL, Viewer.ZOOMED_STRIP);
      return Math.max(Viewer.NARROWEST, fit < Viewer.GRID_CELL ? zoomed : 0);
    };
    const [across, down] = [side(columns, Viewer.NARROWEST), side(rows, Viewer.LOWEST)];
    this.wide = Math.max(fit * this.zoom, across / columns);
    this.tall = Math.max(fit * this.zoom, down / rows);
    [this.widest, this.tallest] = [column + 2 * margin, Math.max(down, Viewer.ZOOMED_STRIP)];
    const whole = columns * this.wide;
    this.left = clamp(this.reach ?? (whole - column) / 2, 0, Math.min(margin, whole - across));
    this.cut = clamp(this.x, 0, this.cut);
    this.width = clamp(whole - this.cut * this.wide, across, this.left + column + margin);
    this.height = Math.min(rows * this.tall, this.tallest);
    this.x = clamp(this.x, 0, columns - this.width / this.wide);
    this.y = clamp(this.y, 0, rows - this.height / this.tall);
    Object.assign(this.stage.style, {
      width: `${this.width}px`,
      height: `${this.height}px`,
      marginLeft: `${-this.left}px`,
      touchAction: this.zoom > 1 ? "none" : "pan-y",
      cursor: this.zoom > 1 ? "grab" : "",
    });
    this.stage.parentElement.style.setProperty("--margin", `${margin}px`);
    this.stage.style.setProperty("--ratio", this.width / this.height);
    this.stage.style.setProperty("--printed", this.zoom > 1 ? "100%" : `${this.width}px`);
  }

  paint() {
    this.layOut();
    const seen = this.paintCells();
    this.paintGrid();
    this.placeFlip();
    this.onPaint(seen);
  }

  // Each pixel covers at least one cell, and each cell in view is covered by a pixel.
  static spans(first, size, pixels, limit) {
    const edge = (pixel) => Math.min(limit, Math.round(first + pixel * size));
    return Array.from({ length: pixels }, (_, pixel) => {
      if (size >= 1) return [edge(pixel), edge(pixel + 1)];
      const cell = Math.min(limit - 1, Math.floor(first + (pixel + 0.5) * size));
      return [cell, cell + 1];
    });
  }

  // Returns the share of ones among the cells of each pixel.
  shares(across, down) {
    const { corners, columns } = this;
    const [width, right] = [across.length, across.at(-1)[1]];
    const shares = new Float32Array(width * down.length);
    const [cells, ones] = [new Uint8Array(right), new Uint32Array(right)];
    let row = 0;
    down.forEach(([top, bottom], y) => {
      if (row === bottom) {
        shares.copyWithin(y * width, (y - 1) * width, y * width);
        return;
      }
      for (; row < bottom; row++) {
        if (row === top) ones.fill(0);
        for (let x = 0, parity = 0, at = row * (columns + 1); x < right; x++) {
          parity ^= corners[at + x];
          ones[x] += cells[x] ^= parity;
        }
      }
      for (let x = 0; x < width; x++) {
        const span = across[x];
        let count = 0;
        for (let cell = span[0]; cell < span[1]; cell++) count += ones[cell];
        shares[y * width + x] = count / ((span[1] - span[0]) * (bottom - top));
      }
    });
    return shares;
  }

  // Returns how dark a pixel of both ones and zeros is. Among left-over cells, what is rare must
  // show: a one on clear ground, and a hole in a solid block. A block's edge has one solid side.
  mixedInk(shares, at, width) {
    if (!this.isLeftOver) return Viewer.LEAST_INK + (1 - Viewer.LEAST_INK) * shares[at];
    const sides = [at - width, at + width];
    if (at % width > 0) sides.push(at - 1);
    if (at % width < width - 1) sides.push(at + 1);
    return sides.filter((side) => shares[side] === 1).length > 1 ? 0 : 1;
  }

  paintCells() {
    const { canvas } = this;
    const printed = Viewer.PRINTED_PIXELS / Math.max(this.width, this.height);
    this.density = this.isPrinting ? printed : devicePixelRatio;
    const width = (canvas.width = Math.round(this.width * this.density));
    const height = (canvas.height = Math.round(this.height * this.density));
    const across = Viewer.spans(this.x, this.width / this.wide / width, width, this.columns);
    const down = Viewer.spans(this.y, this.height / this.tall / height, height, this.rows);
    const shares = this.shares(across, down);
    const context = canvas.getContext("2d");
    const image = context.createImageData(width, height);
    const seen = { one: false, zero: false, mixed: false };
    const [red, green, blue] = this.isLeftOver ? [0xb4, 0x4f, 0x00] : [0x1f, 0x24, 0x30];
    for (let at = 0; at < shares.length; at++) {
      let ink = shares[at];
      if (ink === 0) seen.zero = true;
      else if (ink === 1) seen.one = true;
      else {
        seen.mixed = true;
        ink = this.mixedInk(shares, at, width);
      }
      image.data[4 * at] = 255 - ink * (255 - red);
      image.data[4 * at + 1] = 255 - ink * (255 - green);
      image.data[4 * at + 2] = 255 - ink * (255 - blue);
      image.data[4 * at + 3] = 255;
    }
    context.putImageData(image, 0, 0);
    return { ...seen, view: [down[0][0], across[0][0], down.at(-1)[1], across.at(-1)[1]] };
  }

  // The lines are part of the canvas, since Firefox prints no CSS gradient.
  paintGrid() {
    if (Math.min(this.wide, this.tall) < Viewer.GRID_CELL) return;
    const { width, height } = this.canvas;
    const context = this.canvas.getContext("2d");
    const thickness = Math.max(1, Math.round(this.density));
    const [wide, tall] = [(this.wide * width) / this.width, (this.tall * height) / this.height];
    context.fillStyle = "#8884";
    for (let x = (1 - (this.x % 1)) * wide; x < width; x += wide) {
      context.fillRect(Math.round(x), 0, thickness, height);
    }
    for (let y = (1 - (this.y % 1)) * tall; y < height; y += tall) {
      context.fillRect(0, Math.round(y), width, thickness);
    }
  }

  // Returns the flip's sides on the stage, cut off a little outside it.
  flipOnStage() {
    const [top, left, bottom, right] = this.flip;
    const x = (column) => clamp((column - this.x) * this.wide, -9, this.width + 9);
    const y = (row) => clamp((row - this.y) * this.tall, -9, this.height + 9);
    return [y(top), x(left), y(bottom), x(right)];
  }

  isFlipInView() {
    const [top, left, bottom, right] = this.flipOnStage();
    return bottom > 0 && right > 0 && top < this.height && left < this.width;
  }

  isFlipWhole() {
    const [top, left, bottom, right] = this.flipOnStage().map(Math.round);
    return top >= 0 && left >= 0 && bottom <= Math.ceil(this.height) && right <= Math.ceil(this.width);
  }

  placeFlip() {
    const [outline, tag] = [byId("next-flip"), byId("tag")];
    outline.hidden = tag.hidden = !this.flip || !this.isFlipInView();
    if (outline.hidden) return;
    const [top, left, bottom, right] = this.flipOnStage();
    // Places are shares of the stage, since printing may shrink it.
    const across = (pixels) => `${(100 * pixels) / this.width}%`;
    const down = (pixels) => `${(100 * pixels) / this.height}%`;
    Object.assign(outline.style, {
      top: down(top),
      left: across(left),
      width: across(right - left),
      height: down(bottom - top),
    });
    const style = getComputedStyle(outline);
    const reach = parseFloat(style.outlineOffset) + parseFloat(style.outlineWidth);
    // The tag stands clear of the outline, or is left out. Printing shrinks its room, and not it.
    const longer = Math.max(this.width, this.height);
    const shrinking = this.isPrinting ? Math.max(1, longer / Viewer.LEAST_PRINTED) : 1;
    const needed = (tag.offsetHeight + reach) * shrinking;
    if (top >= needed) tag.style.top = `calc(${down(top)} - ${tag.offsetHeight + reach}px)`;
    else if (this.height - bottom >= needed) tag.style.top = `calc(${down(bottom)} + ${reach}px)`;
    else tag.hidden = true;
    tag.style.left = `clamp(0px, ${across(left)} - ${reach}px, 100% - ${tag.offsetWidth}px)`;
  }

  // Zooms, keeping the cell under a pointer where it is, or else the middle one in the middle.
  zoomBy(factor, pointer = null) {
    const at = () =>
      pointer ? [pointer[0] + this.left, pointer[1]] : [this.width / 2, this.height / 2];
    const [x, y] = [this.x + at()[0] / this.wide, this.y + at()[1] / this.tall];
    this.zoom *= factor;
    [this.cut, this.reach] = [0, null];
    this.layOut();
    // Under a pointer, the stage widens only as the board does, or it would pull the board along.
    if (pointer) {
      this.reach = x * this.wide - pointer[0];
      this.layOut();
    }
    [this.x, this.y] = [x - at()[0] / this.wide, y - at()[1] / this.tall];
    if (pointer) this.cut = this.x;
    this.paint();
  }

  // Returns the cell of the flip, or of the patch, that is in view and nearest to the middle.
  nearestCellInView() {
    const [across, down] = [this.width / this.wide / 2, this.height / this.tall / 2];
    const [middleX, middleY] = [this.x + across, this.y + down];
    let [nearest, least] = [null, Infinity];
    for (const [top, left, bottom, right] of this.patch?.cells() ?? [this.flip]) {
      const x = clamp(Math.floor(middleX), left, right - 1);
      const y = clamp(Math.floor(middleY), top, bottom - 1);
      // Under 1, some of the cell is on the stage.
      const away = Math.max(
        Math.abs(x + 0.5 - middleX) / (across + 0.5),
        Math.abs(y + 0.5 - middleY) / (down + 0.5),
      );
      if (away < Math.min(least, 1)) [nearest, least] = [[y, x, y + 1, x + 1], away];
    }
    return nearest;
  }

  // Zooms on the middle of the stage. If any of the flip was in view, some of it stays in view,
  // and as much as fits if all of it was.
  zoomOnFlip(factor) {
    const cell = this.flip && this.nearestCellInView();
    const wasWhole = cell && this.isFlipWhole();
    this.zoomBy(factor);
    if (!cell) return;
    if (wasWhole) this.reveal(this.flip);
    // The box around a patch can be in view while none of its cells is.
    if (!wasWhole || (this.patch && !this.isFlipWhole())) this.reveal(cell);
    this.paint();
  }

  moveBy(across, down) {
    this.x += across / this.wide;
    this.y += down / this.tall;
    this.paint();
  }

  // Moves as little as will show all of a rectangle, with a margin, or else as much of it as fits.
  reveal([top, left, bottom, right]) {
    const nearest = (start, from, to, seen) => {
      const margin = clamp((seen - (to - from)) / 2, 0, seen / 4);
      const ends = [from - margin, to + margin - seen];
      return clamp(start, Math.min(...ends), Math.max(...ends));
    };
    this.x = nearest(this.x, left, right, this.width / this.wide);
    this.y = nearest(this.y, top, bottom, this.height / this.tall);
  }

  // Zooms until the flip fills half of the stage, or its cells are large, and shows it on the screen.
  findFlip() {
    const [top, left, bottom, right] = this.flip;
    this.zoom = Math.min(this.tallest / (bottom - top), this.widest / (right - left)) / 2 / this.fit;
    [this.cut, this.reach] = [0, null];
    this.layOut();
    this.reveal(this.flip);
    this.paint();
    this.stage.scrollIntoView({ block: "nearest" });
  }

  listen() {
    const { stage } = this;
    const pointers = new Map();
    // A pointer's place is from the text column's left edge, since the stage's own edge moves.
    const at = (event) => {
      const box = stage.getBoundingClientRect();
      return [event.clientX - box.left - this.left, event.clientY - box.top];
    };
    stage.onpointerdown = (event) => {
      stage.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, at(event));
    };
    stage.onpointerup = stage.onpointercancel = (event) => pointers.delete(event.pointerId);
    stage.onpointermove = (event) => {
      if (!pointers.has(event.pointerId)) return;
      const [from, to] = [pointers.get(event.pointerId), at(event)];
      const other = [...pointers.values()].find((point) => point !== from);
      pointers.set(event.pointerId, to);
      const apart = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      if (other) this.zoomBy(apart(to) / apart(from), other);
      else if (this.zoom > 1) this.moveBy(from[0] - to[0], from[1] - to[1]);
    };
    // The wheel alone scrolls the page. A trackpad's pinch comes as the wheel with Ctrl, and its
    // scale is exp(-deltaY / 100). That would be too much for a notch.
    const onWheel = (event) => {
      if (!(event.ctrlKey || event.metaKey) || this.mostZoom === 1) return;
      event.preventDefault();
      const { ctrlKey, deltaY } = event;
      const isPinch = ctrlKey && Math.abs(deltaY) < Viewer.NOTCH;
      const factor = isPinch ? Math.exp(-deltaY / 100) : 2 ** clamp(-deltaY / 200, -1, 1);
      const { left, right } = stage.getBoundingClientRect();
      if (left <= event.clientX && event.clientX <= right) this.zoomBy(factor, at(event));
      else this.zoomOnFlip(factor);
    };
    // Zooming out can narrow the stage until the pointer is beside it, and must then go on.
    stage.parentElement.addEventListener("wheel", onWheel, { passive: false, capture: true });
    let windowWidth = innerWidth;
    addEventListener("resize", () => {
      const isTurned = innerWidth !== windowWidth; // A phone's height also changes as it scrolls.
      windowWidth = innerWidth;
      if (!isTurned || this.zoom === 1 || this.isPrinting) return this.paint();
      this.zoomOnFlip(1);
      stage.scrollIntoView({ block: "nearest" });
    });
    for (const event of ["beforeprint", "afterprint"]) {
      addEventListener(event, () => {
        this.isPrinting = event === "beforeprint";
        this.paint();
      });
    }
  }
}
