const { rows, columns, flips, leftOver } = JSON.parse(byId("data").textContent);
const [slider, number] = ["slider", "number"].map(byId);
const viewer = new Viewer(rows, columns, describeView);
const counted = (count) => `${count} ${count === 1 ? "flip" : "flips"}`;
const range = ([top, left, bottom, right]) => `rows ${top}:${bottom}, columns ${left}:${right}`;
let made = flips.length;
let playing = null;

// A button that is disabled while it has the focus would swallow the keys.
function enable(id, enabled) {
  if (!enabled && document.activeElement === byId(id)) byId("play").focus({ preventScroll: true });
  byId(id).disabled = !enabled;
}

function describeView(seen) {
  for (const kind of ["one", "zero", "mixed"]) byId(`key-${kind}`).hidden = !seen[kind];
  byId("key-flip").hidden = byId("next-flip").hidden;
  byId("zoom").hidden = byId("zoom-keys").hidden = viewer.mostZoom === 1;
  byId("view").textContent = viewer.zoom > 1 ? `In view: ${range(seen.view)}` : "";
  enable("zoom-in", viewer.zoom < viewer.mostZoom);
  enable("zoom-out", viewer.zoom > 1);
  enable("fit", viewer.zoom > 1);
  enable("find", viewer.flip !== null);
}

function show(step) {
  step = clamp(step, 0, flips.length);
  while (made > step) viewer.toggle(flips[--made]);
  while (made < step) viewer.toggle(flips[made++]);
  viewer.flip = flips[made] ?? null;
  byId("tag").textContent = `flip ${made + 1}`;
  if (viewer.flip && viewer.zoom > 1 && !playing && !viewer.isFlipInView()) viewer.centreFlip();
  viewer.paint();

  const ending = leftOver.length ? "The dark cells are left over." : "The board is clear.";
  const next = viewer.flip ? `Next is flip ${made + 1}: ${range(viewer.flip)}.` : ending;
  byId("status").textContent = `${made} of ${counted(flips.length)} made. ${next}`;
  slider.value = made;
  if (number.valueAsNumber !== made + 1) number.value = viewer.flip ? made + 1 : "";
  enable("back", made > 0);
  enable("next", made < flips.length);
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  byId("play").textContent = "Play";
  byId("announcement").textContent = byId("status").textContent;
}

function playOrPause() {
  if (playing !== null || flips.length === 0) return pause();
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
  cancelAnimationFrame(playing);
  playing = null;
  show(step);
  pause();
}

byId("back").onclick = () => goTo(made - 1);
byId("next").onclick = () => goTo(made + 1);
byId("play").onclick = playOrPause;
byId("zoom-in").onclick = () => viewer.zoomBy(2);
byId("zoom-out").onclick = () => viewer.zoomBy(1 / 2);
byId("fit").onclick = () => viewer.zoomBy(1 / viewer.zoom / 2);
byId("find").onclick = () => viewer.findFlip();
slider.oninput = () => goTo(slider.valueAsNumber);
number.oninput = () => {
  if (number.value && number.checkValidity()) goTo(number.valueAsNumber - 1);
};
number.onchange = () => {
  goTo(number.value ? Math.min(Math.round(number.valueAsNumber), flips.length) - 1 : made);
};

const STEP_KEYS = {
  ArrowLeft: () => goTo(made - 1),
  ArrowRight: () => goTo(made + 1),
  Home: () => goTo(0),
  End: () => goTo(flips.length),
  "+": () => viewer.zoomBy(2),
  "=": () => viewer.zoomBy(2),
  "-": () => viewer.zoomBy(1 / 2),
};
const MOVE_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const move = event.shiftKey && MOVE_KEYS[event.key];
  if (event.key === " ") {
    if (!event.repeat) playOrPause();
  } else if (event.target === number) return;
  else if (move) viewer.moveBy((move[0] * viewer.width) / 4, (move[1] * viewer.height) / 4);
  else if (event.key in STEP_KEYS) STEP_KEYS[event.key]();
  else return;
  event.preventDefault();
};
// A button is pressed when space is released.
document.onkeyup = (event) => {
  if (event.key === " ") event.preventDefault();
};
// After Back, a browser may have put old values into the controls.
addEventListener("pageshow", () => goTo(made));

leftOver.forEach((flip) => viewer.toggle(flip));
byId("play").disabled = slider.disabled = number.disabled = flips.length === 0;
goTo(0);
