// The heat maps of the screen, and the shake's spectrum.
"use strict";

/** @type {(() => void)[]} */
const chartDrawers = [];

/**
 * @param {string} title
 * @param {string} caption
 * @param {((canvas: HTMLCanvasElement) => void) | null} draw
 */
function addChart(title, caption, draw) {
  const figure = addElement(byId("charts"), "figure");
  addElement(figure, "h3", title);
  if (draw) {
    const canvas = addElement(figure, "canvas");
    chartDrawers.push(() => draw(canvas));
  }
  addElement(figure, "figcaption", caption, "dim");
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Side} side
 */
function drawHeatMap(canvas, side) {
  const { context, ...canvasSize } = beginCanvas(canvas);
  const height = Math.min(canvasSize.height, canvasSize.width / review.aspect);
  const width = height * review.aspect;
  context.translate((canvasSize.width - width) / 2, (canvasSize.height - height) / 2);
  context.fillStyle = "#0b0c0f";
  context.fillRect(0, 0, width, height);
  [side.subject_map, side.target_map].forEach((map, mapIndex) => {
    const rows = map || [];
    const maxSeconds = Math.max(...rows.map(row => Math.max(...row)));
    context.fillStyle = mapIndex ? "#6fd68a" : "#ffd84a";
    rows.forEach((row, y) => row.forEach((seconds, x) => {
      context.globalAlpha = seconds ? 0.2 + 0.8 * Math.sqrt(seconds / maxSeconds) : 0;
      context.fillRect(x * width / row.length, y * height / rows.length, width / row.length, height / rows.length);
    }));
  });
  context.globalAlpha = 0.35;
  context.fillStyle = "#fff";
  for (const third of [1 / 3, 2 / 3]) {
    context.fillRect(third * width, 0, 1, height);
    context.fillRect(0, third * height, width, 1);
  }
}

/** @param {HTMLCanvasElement} canvas */
function drawSpectra(canvas) {
  const { context, width, height } = beginCanvas(canvas);
  const spectra = review.sides.map(side => side.spectrum || { hertz: [], share: [] });
  const maxHertz = Math.max(...spectra.map(spectrum => Math.max(...spectrum.hertz)));
  const maxShare = Math.max(...spectra.map(spectrum => Math.max(...spectrum.share)));
  const xOf = (/** @type {number} */ hertz) => 2 + hertz / maxHertz * (width - 40);
  const baseline = height - 18;
  for (let hertz = 0; hertz <= maxHertz + 0.1; hertz += 5 * Math.ceil(maxHertz / 35)) {
    context.fillStyle = GRID_COLOR;
    context.fillRect(xOf(hertz), 0, 1, baseline + 4);
    context.fillStyle = LABEL_COLOR;
    context.fillText(`${hertz} Hz`, xOf(hertz), height - 2);
  }
  spectra.forEach(({ hertz, share }, side) => {
    context.beginPath();
    context.moveTo(xOf(0), baseline);
    hertz.forEach((frequency, bin) => context.lineTo(xOf(frequency), baseline - share[bin] / maxShare * (baseline - 4)));
    context.lineTo(xOf(maxHertz), baseline);
    context.strokeStyle = LINE_COLORS[side][0];
    context.fillStyle = `${LINE_COLORS[side][0]}30`;
    context.lineWidth = 1.4;
    context.fill();
    context.stroke();
  });
}

function buildCharts() {
  review.sides.forEach((side, sideIndex) => {
    const title = `Where the subject sat${isComparison ? ` in ${"AB"[sideIndex]}` : ""}`;
    const legend = [side.subject_map && "Yellow is the subject.", side.target_map && "Green is the target."].filter(Boolean);
    if (legend.length)
      addChart(title, `${legend.join(" ")} Brighter is longer. The lines are the thirds.`, canvas => drawHeatMap(canvas, side));
    else
      addChart(title, `Unavailable: ${side.unavailable.subject_x_mean}.`, null);
  });
  if (review.sides.some(side => side.spectrum))
    addChart("The shake's spectrum", "The share of its power at each frequency.", drawSpectra);
  else
    addChart("The shake's spectrum", `Unavailable: ${review.sides[0].unavailable.shake_frequency_mean}.`, null);
}
