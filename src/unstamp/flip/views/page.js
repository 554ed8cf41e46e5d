"use strict";
const byId = (id) => document.getElementById(id);
const { rows, columns, flips } = JSON.parse(byId("data").textContent);
const [canvas, slider, outline] = ["board", "slider", "next-flip"].map(byId);

// Browsers limit a canvas's sides, so a very long board is sampled.
canvas.width = Math.min(columns, 4096);
canvas.height = Math.min(rows, 4096);
const context = canvas.getContext("2d");
const image = context.createImageData(canvas.width, canvas.height);
const pixels = new Uint32Array(image.data.buffer);
const shades = new Uint32Array(Uint8Array.of(255, 255, 255, 255, 31, 36, 48, 255).buffer);

// The odd corners of the flips not yet made. A flip changes four, whatever its area.
const stride = canvas.width + 1;
const corners = new Uint8Array(stride * (canvas.height + 1));
let made = flips.length;
let playing = null;

function toggle([top, left, bottom, right]) {
  for (const y of [top, bottom]) {
    for (const x of [left, right]) {
      const row = Math.round((y * canvas.height) / rows);
      corners[row * stride + Math.round((x * canvas.width) / columns)] ^= 1;
    }
  }
}

function paint() {
  const { width, height } = canvas;
  const above = new Uint8Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0, parity = 0; x < width; x++) {
      parity ^= corners[y * stride + x];
      pixels[y * width + x] = shades[(above[x] ^= parity)];
    }
  }
  context.putImageData(image, 0, 0);
}

function show(step) {
  step = Math.max(0, Math.min(flips.length, step));
  while (made > step) toggle(flips[--made]);
  while (made < step) toggle(flips[made++]);
  paint();
  slider.value = made;
  outline.hidden = made === flips.length;
  let status = `${made} of ${flips.length} flips made. `;
  if (outline.hidden) {
    status += "The board is clear.";
  } else {
    const [top, left, bottom, right] = flips[made];
    const sides = [top / rows, 1 - right / columns, 1 - bottom / rows, left / columns];
    outline.style.inset = sides.map((side) => `${100 * side}%`).join(" ");
    status += `Next: rows ${top}:${bottom}, columns ${left}:${right}.`;
  }
  byId("status").textContent = status;
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (playing !== null) return pause();
  if (made === flips.length) show(0);
  const [from, began] = [made, performance.now()];
  const millisecondsEach = Math.min(700, 15000 / flips.length);
  const frame = () => {
    const step = from + Math.floor((performance.now() - began) / millisecondsEach);
    if (step !== made) show(step);
    if (made === flips.length) pause();
    else playing = requestAnimationFrame(frame);
  };
  byId("play").textContent = "Pause";
  frame();
}

function goTo(step) {
  pause();
  show(step);
}

byId("back").onclick = () => goTo(made - 1);
byId("next").onclick = () => goTo(made + 1);
byId("play").onclick = playOrPause;
slider.oninput = () => goTo(slider.valueAsNumber);
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowLeft: made - 1, ArrowRight: made + 1, Home: 0, End: flips.length }[event.key];
  if (step !== undefined) goTo(step);
  else if (event.key === " " && event.target.tagName !== "BUTTON") playOrPause();
  else return;
  event.preventDefault();
};

const stage = byId("stage").style;
stage.aspectRatio = `${columns} / ${rows}`;
stage.width = `min(100%, ${(62 * columns) / rows}vh, ${5 * columns}rem)`;
stage.maxHeight = "62vh";
if (Math.max(rows, columns) <= 300) canvas.style.imageRendering = "pixelated";
if (Math.max(rows, columns) <= 40) {
  const line = (angle) => `linear-gradient(${angle}deg, #8884 1px, transparent 1px)`;
  byId("grid").style.backgroundImage = `${line(0)}, ${line(90)}`;
  byId("grid").style.backgroundSize = `${100 / columns}% ${100 / rows}%`;
}
show(0);
