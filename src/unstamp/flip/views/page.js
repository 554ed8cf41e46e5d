const { rows, columns, flips, leftOver, isPuzzle } = JSON.parse(byId("data").textContent);
const [slider, number] = ["slider", "number"].map(byId);
const viewer = new Viewer(rows, columns, describeView);
const patches = isPuzzle || leftOver.length === 0 ? [] : patchesOf(rows, columns, leftOver);
const counted = (count) => `${count} ${count === 1 ? "flip" : "flips"}`;
const range = ([top, left, bottom, right]) => `rows ${top}:${bottom}, columns ${left}:${right}`;
let made = flips.length;
let playing = null;
let found = -1; // The patch that was last looked for.
let isTyping = false; // Whether the Flip box holds something that the user has not finished.

// A button that was really disabled would lose the focus, and space would then start playing.
const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", !enabled);

function describeView(seen) {
  for (const kind of ["one", "zero", "mixed"]) byId(`key-${kind}`).hidden = !seen[kind];
  if (viewer.isLeftOver) byId("key-one").hidden = byId("key-mixed").hidden = true;
  byId("key-left").hidden = !viewer.isLeftOver;
  byId("key-flip").hidden = byId("next-flip").hidden || viewer.isLeftOver;
  byId("zoom").hidden = byId("zoom-keys").hidden = byId("view").hidden = viewer.mostZoom === 1;
  byId("view").textContent = viewer.zoom > 1 ? `In view: ${range(seen.view)}` : "";
  enable("zoom-in", viewer.zoom < viewer.mostZoom);
  enable("zoom-out", viewer.zoom > 1);
  enable("fit", viewer.zoom > 1);
  enable("find", viewer.flip !== null);
}

function showNumber() {
  isTyping = false;
  number.value = made < flips.length ? made + 1 : "";
}

function show(step) {
  step = clamp(step, 0, flips.length);
  while (made > step) viewer.toggle(flips[--made]);
  while (made < step) viewer.toggle(flips[made++]);
  viewer.isLeftOver = made === flips.length && patches.length > 0;
  const patch = Math.max(found, 0);
  viewer.flip = viewer.isLeftOver ? patches[patch].box : (flips[made] ?? null);
  byId("stage").classList.toggle("left-over", viewer.isLeftOver);
  byId("tag").textContent = viewer.isLeftOver ? "left over" : `flip ${made + 1}`;
  if (viewer.flip) viewer.reveal(viewer.flip);
  viewer.paint();

  let next = "The board is clear.";
  if (viewer.isLeftOver) {
    const [row, column] = patches[patch].first;
    next = `The orange cells are left over. Patch ${patch + 1} of ${patches.length}`;
    next += ` starts at row ${row}, column ${column}.`;
  } else if (viewer.flip) next = `Next is flip ${made + 1}: ${range(viewer.flip)}.`;
  if (!isPuzzle) byId("status").textContent = `${made} of ${counted(flips.length)} made. ${next}`;
  slider.value = made;
  if (!isTyping) showNumber();
  enable("back", made > 0);
  enable("next", made < flips.length);
}

// Goes to the first patch of left-over cells, and on each further press to the next.
function findLeftOver() {
  found = (found + 1) % patches.length;
  goTo(flips.length);
  viewer.findFlip();
}

function goTo(step) {
  cancelAnimationFrame(playing);
  playing = null;
  show(step);
  byId("play").textContent = "Play";
  byId("announcement").textContent = byId("status").textContent;
}

function playOrPause() {
  if (playing !== null || flips.length === 0) return goTo(made);
  if (made === flips.length) show(0);
  const [from, began] = [made, performance.now()];
  const millisecondsEach = Math.min(700, 15000 / flips.length);
  const frame = () => {
    const step = from + Math.floor((performance.now() - began) / millisecondsEach);
    if (step !== made) show(step);
    if (made === flips.length) goTo(made);
    else playing = requestAnimationFrame(frame);
  };
  byId("play").textContent = "Pause";
  showNumber();
  frame();
}

byId("back").onclick = () => goTo(made - 1);
byId("next").onclick = () => goTo(made + 1);
byId("play").onclick = playOrPause;
byId("zoom-in").onclick = () => viewer.zoomOnFlip(2);
byId("zoom-out").onclick = () => viewer.zoomOnFlip(1 / 2);
byId("fit").onclick = () => viewer.zoomBy(1 / viewer.zoom / 2);
byId("find").onclick = () => viewer.flip && viewer.findFlip();
byId("find-left").onclick = findLeftOver;
slider.oninput = () => goTo(slider.valueAsNumber);
number.oninput = () => {
  isTyping = true;
  if (number.value && number.checkValidity()) goTo(number.valueAsNumber - 1);
};
number.onchange = () => {
  goTo(number.value ? Math.min(Math.round(number.valueAsNumber), flips.length) - 1 : made);
  showNumber();
};
number.onblur = showNumber;

const STEP_KEYS = {
  ArrowLeft: () => goTo(made - 1),
  ArrowRight: () => goTo(made + 1),
  Home: () => goTo(0),
  End: () => goTo(flips.length),
  "+": () => viewer.zoomOnFlip(2),
  "=": () => viewer.zoomOnFlip(2),
  "-": () => viewer.zoomOnFlip(1 / 2),
};
const MOVE_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const move = event.shiftKey && MOVE_KEYS[event.key];
  if (event.key === " ") {
    if (event.target instanceof HTMLButtonElement) return;
    if (!event.repeat) playOrPause();
  } else if (event.target === number) return;
  else if (move) viewer.moveBy((move[0] * viewer.width) / 4, (move[1] * viewer.height) / 4);
  else if (event.key in STEP_KEYS) STEP_KEYS[event.key]();
  else return;
  event.preventDefault();
};
// After Back, a browser may have put old values into the controls.
addEventListener("pageshow", () => goTo(made));

leftOver.forEach((flip) => viewer.toggle(flip));
byId("find-left").hidden = patches.length === 0;
enable("play", flips.length > 0);
slider.disabled = number.disabled = flips.length === 0;
goTo(patches.length > 0 ? flips.length : 0); // A wrong list opens where its fault shows.
