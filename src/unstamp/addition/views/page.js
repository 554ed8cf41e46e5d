"use strict";
const byId = (id) => document.getElementById(id);
const [slider, button, picture] = ["slider", "pull", "picture"].map(byId);
let gliding = null;

function show(percent) {
  cancelAnimationFrame(gliding);
  slider.value = percent;
  picture.style.setProperty("--apart", slider.valueAsNumber / 100);
  button.textContent = slider.valueAsNumber < 50 ? "Pull apart" : "Overprint";
}

function glide() {
  const [from, began] = [slider.valueAsNumber, performance.now()];
  const to = from < 50 ? 100 : 0;
  const milliseconds = matchMedia("(prefers-reduced-motion)").matches ? 1 : 900;
  const frame = () => {
    const done = Math.min(1, (performance.now() - began) / milliseconds);
    show(from + (to - from) * done * (2 - done));
    if (done < 1) gliding = requestAnimationFrame(frame);
  };
  frame();
}

button.onclick = glide;
slider.oninput = () => show(slider.valueAsNumber);
if (!button.parentElement.hidden) {
  const jumps = { " ": glide, Home: () => show(0), End: () => show(100) };
  steerWithKeys(picture, picture, (way) => show(slider.valueAsNumber + 10 * way), jumps);
  // With no long numbers to scroll to, the picture is in use from the start.
  if (!byId("numbers")) picture.focus({ preventScroll: true, focusVisible: false });
}
// After Back, a browser may have put an old value into the slider.
addEventListener("pageshow", () => show(slider.valueAsNumber));
