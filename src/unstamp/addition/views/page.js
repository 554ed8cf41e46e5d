"use strict";
const [slider, button, press] = ["slider", "pull", "press"].map((id) => document.getElementById(id));
let gliding = null;

function show(percent) {
  cancelAnimationFrame(gliding);
  slider.value = percent;
  press.style.setProperty("--apart", slider.valueAsNumber / 100);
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
  if (event.target.id === "scroller" && event.key.startsWith("Arrow")) return;
  const now = slider.valueAsNumber;
  const percent = { ArrowLeft: now - 10, ArrowRight: now + 10, Home: 0, End: 100 }[event.key];
  if (percent !== undefined) show(percent);
  else if (event.key === " " && event.target !== button) glide();
  else return;
  event.preventDefault();
};
