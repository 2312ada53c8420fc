// Builds the page, and gives it its keys.
"use strict";

/** @param {number} way */
function stepFrame(way) {
  if (listed.length && listed[chosen.finding].frames.length)
    showFrame(chosen.frame + way);
  else
    moveCursor(view.place + way);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => stepFrame(-1),
  ArrowRight: () => stepFrame(1),
  ",": () => moveCursor(view.place - 1),
  ".": () => moveCursor(view.place + 1),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
  0: () => zoomTo(0, Infinity),
  ...(listed.length && {
    ArrowUp: () => showFinding(chosen.finding - 1),
    ArrowDown: () => showFinding(chosen.finding + 1),
  }),
};

function drawCanvases() {
  drawPlots();
  charts.forEach(draw => draw());
}

startFigures();
startCharts();
startPlots();
startFindings();
drawCanvases();
addEventListener("resize", drawCanvases);
addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key])
    return;
  event.preventDefault();
  KEYS[event.key]();
});
