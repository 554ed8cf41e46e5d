const { rows, columns, flips, leftOver, isPuzzle } = JSON.parse(byId("data").textContent);
const [slider, number, stage] = ["slider", "number", "stage"].map(byId);
const viewer = new Viewer(rows, columns, describeView);
const patches = isPuzzle || leftOver.length === 0 ? [] : patchesOf(rows, columns, leftOver);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const range = ([top, left, bottom, right]) => `rows ${top}:${bottom}, columns ${left}:${right}`;
// In milliseconds. More than three changes in a second can harm people who are sensitive to flashes.
const [QUICKEST_FRAME, SLOWEST_FRAME, WHOLE_PLAY] = [350, 700, 15000];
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
  byId("find-left").hidden = patches.length < (viewer.mostZoom === 1 ? 2 : 1);
  byId("finding").hidden = byId("zoom").hidden && byId("find-left").hidden;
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

function show(step, mayMove = true) {
  step = clamp(step, 0, flips.length);
  while (made > step) viewer.toggle(flips[--made]);
  while (made < step) viewer.toggle(flips[made++]);
  const patch = Math.max(found, 0);
  viewer.patch = made === flips.length && patches.length > 0 ? patches[patch] : null;
  viewer.flip = viewer.patch?.box ?? flips[made] ?? null;
  stage.classList.toggle("left-over", viewer.isLeftOver);
  byId("tag").textContent = viewer.isLeftOver ? "left over" : `flip ${made + 1}`;
  if (viewer.flip && mayMove) viewer.reveal(viewer.flip);
  viewer.paint();

  let next = "The board is clear.";
  if (viewer.isLeftOver) {
    const { first, size, box } = viewer.patch;
    next = `The orange cells are left over. Patch ${patch + 1} of ${patches.length}`;
    next += ` has ${counted(size, "cell")} in ${range(box)},`;
    next += ` and starts at row ${first[0]}, column ${first[1]}.`;
  } else if (viewer.flip) next = `Next is flip ${made + 1}: ${range(viewer.flip)}.`;
  const progress = `${made} of ${counted(flips.length, "flip")} made.`;
  if (!isPuzzle) byId("status").textContent = `${progress} ${next}`;
  slider.value = made;
  if (!isTyping) showNumber();
  enable("back", made > 0);
  enable("next", made < flips.length);
}

// Goes to the first patch of left-over cells, and on each further press to the next.
function findLeftOver() {
  const isFirstFound = found < 0 && viewer.isLeftOver && viewer.mostZoom === 1;
  found = (isFirstFound ? 1 : found + 1) % patches.length;
  goTo(flips.length);
  viewer.findFlip();
}

function pause() {
  clearTimeout(playing);
  playing = null;
  byId("play").textContent = "Play";
  byId("announcement").textContent = byId("status").textContent;
}

function goTo(step) {
  show(step);
  pause();
}

// At Fit, a frame makes as many flips as will end the play in time. Zoomed in, it makes one.
function playOrPause() {
  if (playing !== null || flips.length === 0) return pause();
  const frameTime = clamp(WHOLE_PLAY / flips.length, QUICKEST_FRAME, SLOWEST_FRAME);
  const flipsAtFit = Math.ceil((flips.length * QUICKEST_FRAME) / WHOLE_PLAY);
  const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const frame = () => {
    show(made + (viewer.zoom > 1 ? 1 : flipsAtFit), mayMove);
    if (made === flips.length) pause();
    else playing = setTimeout(frame, frameTime);
  };
  if (document.activeElement === number) byId("play").focus(); // So that entering it pauses.
  if (made === flips.length) show(0, mayMove);
  byId("play").textContent = "Pause";
  playing = setTimeout(frame, frameTime);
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
number.onfocus = () => {
  pause();
  number.select();
};
number.oninput = () => {
  isTyping = true;
  if (number.value && number.checkValidity()) goTo(number.valueAsNumber - 1);
};
number.onchange = () => {
  goTo(number.value ? Math.min(Math.round(number.valueAsNumber), flips.length) - 1 : made);
  showNumber();
};
number.onblur = showNumber;
// While the box has the focus, the wheel would turn its number and not scroll the page.
number.addEventListener("wheel", () => number.blur(), { passive: true });

const ZOOM_KEYS = { "+": 2, "=": 2, "-": 1 / 2 };
const MOVE_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

document.onkeydown = (event) => {
  const { key } = event;
  if (isNotOurs(event)) return;
  if (event.shiftKey && key in MOVE_KEYS) {
    const [across, down] = MOVE_KEYS[key];
    viewer.moveBy((across * viewer.width) / 4, (down * viewer.height) / 4);
  } else if (key in ZOOM_KEYS) viewer.zoomOnFlip(ZOOM_KEYS[key]);
  else return;
  event.preventDefault();
};
if (!isPuzzle) {
  const jumps = { " ": playOrPause, Home: () => goTo(0), End: () => goTo(flips.length) };
  steerWithKeys(byId("player"), stage, (way) => goTo(made + way), jumps);
}
// After Back, a browser may have put old values into the controls.
addEventListener("pageshow", () => goTo(made));

leftOver.forEach((flip) => viewer.toggle(flip));
enable("play", flips.length > 0);
slider.disabled = number.disabled = flips.length === 0;
goTo(patches.length > 0 ? flips.length : 0); // A wrong list opens where its fault shows.
if (patches.length > 0) stage.scrollIntoView({ block: "nearest" });
// With nothing to read first, the board is in use from the start.
if (!isPuzzle && !byId("explanation")) stage.focus({ preventScroll: true, focusVisible: false });
