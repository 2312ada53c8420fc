// The maps of the screen, and the shake's spectrum.
"use strict";

/** @type {(() => void)[]} */
const charts = [];

/**
 * @param {string} title
 * @param {string} caption
 * @param {((canvas: HTMLCanvasElement) => void) | null} draw
 */
function addChart(title, caption, draw) {
  const figure = add(byId("charts"), "figure");
  add(figure, "h3", title);
  if (draw) {
    const canvas = add(figure, "canvas");
    charts.push(() => draw(canvas));
  }
  add(figure, "figcaption", caption, "dim");
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Side} side
 */
function drawMap(canvas, side) {
  const { pen, ...room } = startDrawing(canvas);
  const height = Math.min(room.height, room.width / review.aspect), width = height * review.aspect;
  pen.translate((room.width - width) / 2, (room.height - height) / 2);
  pen.fillStyle = "#0b0c0f";
  pen.fillRect(0, 0, width, height);
  [side.subject_map, side.target_map].forEach((map, number) => {
    const rows = map || [], most = Math.max(...rows.map(row => Math.max(...row)));
    pen.fillStyle = number ? "#6fd68a" : "#ffd84a";
    rows.forEach((row, y) => row.forEach((seconds, x) => {
      pen.globalAlpha = seconds ? 0.2 + 0.8 * Math.sqrt(seconds / most) : 0;
      pen.fillRect(x * width / row.length, y * height / rows.length, width / row.length, height / rows.length);
    }));
  });
  pen.globalAlpha = 0.35;
  pen.fillStyle = "#fff";
  for (const third of [1 / 3, 2 / 3]) {
    pen.fillRect(third * width, 0, 1, height);
    pen.fillRect(0, third * height, width, 1);
  }
}

/** @param {HTMLCanvasElement} canvas */
function drawSpectra(canvas) {
  const { pen, width, height } = startDrawing(canvas);
  const spectra = review.sides.map(side => side.spectrum || { hertz: [], share: [] });
  const fastest = Math.max(...spectra.map(own => Math.max(...own.hertz)));
  const most = Math.max(...spectra.map(own => Math.max(...own.share)));
  const xOf = (/** @type {number} */ hertz) => 2 + hertz / fastest * (width - 40), floor = height - 18;
  for (let hertz = 0; hertz <= fastest + 0.1; hertz += 5 * Math.ceil(fastest / 35)) {
    pen.fillStyle = GRID_INK;
    pen.fillRect(xOf(hertz), 0, 1, floor + 4);
    pen.fillStyle = DIM_INK;
    pen.fillText(`${hertz} Hz`, xOf(hertz), height - 2);
  }
  spectra.forEach(({ hertz, share }, side) => {
    pen.beginPath();
    pen.moveTo(xOf(0), floor);
    hertz.forEach((own, bin) => pen.lineTo(xOf(own), floor - share[bin] / most * (floor - 4)));
    pen.lineTo(xOf(fastest), floor);
    pen.strokeStyle = INKS[side][0];
    pen.fillStyle = `${INKS[side][0]}30`;
    pen.lineWidth = 1.4;
    pen.fill();
    pen.stroke();
  });
}

function startCharts() {
  review.sides.forEach((side, number) => {
    const title = `Where the subject sat${isComparison ? ` in ${"AB"[number]}` : ""}`;
    const key = [side.subject_map && "Yellow is the subject.", side.target_map && "Green is the target."].filter(Boolean);
    if (key.length)
      addChart(title, `${key.join(" ")} Brighter is longer. The lines are the thirds.`, canvas => drawMap(canvas, side));
    else
      addChart(title, `Unavailable: ${side.unavailable.subject_x_mean}.`, null);
  });
  if (review.sides.some(side => side.spectrum))
    addChart("The shake's spectrum", "The share of its power at each frequency.", drawSpectra);
  else
    addChart("The shake's spectrum", `Unavailable: ${review.sides[0].unavailable.shake_frequency_mean}.`, null);
}
