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
document.onkeydown = (event) => {
  if (button.parentElement.hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  const now = slider.valueAsNumber;
  const percent = { ArrowLeft: now - 10, ArrowRight: now + 10, Home: 0, End: 100 }[event.key];
  if (percent !== undefined) show(percent);
  else if (event.key === " ") glide();
  else return;
  event.preventDefault();
};
// A button is pressed when space is released.
document.onkeyup = (event) => {
  if (event.key === " ") event.preventDefault();
};
// After Back, a browser may have put an old value into the slider.
addEventListener("pageshow", () => show(slider.valueAsNumber));
