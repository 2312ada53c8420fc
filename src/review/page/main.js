// Builds the page, and binds its keyboard shortcuts.
"use strict";

/** @param {number} direction */
function stepFrame(direction) {
  if (listedFindings.length && listedFindings[selected.finding].frames.length)
    showFrame(selected.frame + direction);
  else
    moveCursor(view.index + direction);
}

/** @type {Record<string, () => void>} */
const KEY_ACTIONS = {
  ArrowLeft: () => stepFrame(-1),
  ArrowRight: () => stepFrame(1),
  ",": () => moveCursor(view.index - 1),
  ".": () => moveCursor(view.index + 1),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
  0: () => zoomTo(0, Infinity),
  ...(listedFindings.length && {
    ArrowUp: () => showFinding(selected.finding - 1),
    ArrowDown: () => showFinding(selected.finding + 1),
  }),
};

function drawCanvases() {
  drawPlots();
  chartDrawers.forEach(draw => draw());
}

buildFigures();
buildCharts();
buildPlots();
buildFindings();
drawCanvases();
addEventListener("resize", drawCanvases);
addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || !KEY_ACTIONS[event.key])
    return;
  event.preventDefault();
  KEY_ACTIONS[event.key]();
});
