"use strict";
// Under a light theme, Chromium's forced dark mode recolours every fill and background, whatever a
// page says. It leaves alone what a filter floods. So in that mode the pictures are painted so.
function keepPaperWhite() {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.cssText = "color-scheme: only light; background: Canvas";
  const isForced = getComputedStyle(probe).backgroundColor !== "rgb(255, 255, 255)";
  probe.remove();
  if (!isForced || matchMedia("(forced-colors: active)").matches) return;

  const painted = (kind) => [...document.querySelectorAll(`.paper [${kind}^="#"]`)];
  const colors = new Set();
  for (const kind of ["fill", "stroke"]) {
    for (const shape of painted(kind)) {
      colors.add(shape.getAttribute(kind));
      shape.style[kind] = `url(${shape.getAttribute(kind)})`;
    }
  }
  const patterns = [...colors].map((color) => {
    const name = color.slice(1);
    return `<filter id="flood-${name}"><feFlood flood-color="${color}"/></filter>
      <pattern id="${name}" width="8" height="8" patternUnits="userSpaceOnUse">
      <rect x="-4" y="-4" width="16" height="16" filter="url(#flood-${name})"/></pattern>`;
  });
  const paper = `<filter id="paper" x="0" y="0" width="1" height="1">
    <feFlood flood-color="#fff"/><feComposite in="SourceGraphic"/></filter>`;
  const definitions = `<svg width="0" height="0" aria-hidden="true">${paper}${patterns.join("")}</svg>`;
  document.body.insertAdjacentHTML("beforeend", definitions);
  for (const sheet of document.querySelectorAll("svg.paper")) {
    sheet.style.cssText += "; background: none; filter: url(#paper)";
  }
}

addEventListener("DOMContentLoaded", keepPaperWhite);
