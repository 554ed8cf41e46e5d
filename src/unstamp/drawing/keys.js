// Whether a key belongs to the browser, to a button or to a box that is being typed in.
function isNotOurs({ key, target, altKey, ctrlKey, metaKey, defaultPrevented }) {
  if (altKey || ctrlKey || metaKey || defaultPrevented) return true;
  return key === " " ? target instanceof HTMLButtonElement : target.type === "number";
}

// Left and right always `step`, by -1 or 1, and put the picture in use. The keys of `jumps`, which
// are Space, Home and End, scroll the page unless it is: on the screen, with the focus in `player`.
function steerWithKeys(player, picture, step, jumps) {
  document.addEventListener("keydown", (event) => {
    if (isNotOurs(event)) return;
    const { key, target } = event;
    const hasFocus = player.contains(target);
    const { top, bottom, height } = picture.getBoundingClientRect();
    const isOnScreen = bottom > 0 && top < innerHeight;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      step(key === "ArrowLeft" ? -1 : 1);
      if (!hasFocus) picture.focus({ preventScroll: true });
      if (!isOnScreen || (!hasFocus && height <= innerHeight)) {
        picture.scrollIntoView({ block: "nearest" });
      }
    } else if (key in jumps && hasFocus && isOnScreen) {
      if (!event.repeat) jumps[key]();
    } else return;
    event.preventDefault();
  });
}
