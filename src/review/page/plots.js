// The curves, on one stretch of film time and under one cursor.
"use strict";

/** @typedef {{readings: Reading[], ink: string, isFaint: boolean, isOn: boolean, output: HTMLElement}} Line */

const curves = review.curves;
const lastPlace = curves.film_time.length - 1;
const whole = { from: curves.film_time[0], to: Math.max(curves.film_time[lastPlace], curves.film_time[0] + 0.1) };
// If the film keeps to the replay's clock, the ruler has the replay's times, as findings do.
const lead = curves.world_time[0] - curves.film_time[0];
const keepsTime = curves.world_time.every((time, place) => Math.abs(time - curves.film_time[place] - lead) < 1e-3);

const view = { ...whole, place: 0, showsExtras: false };
/** @type {{plot: Plot, box: HTMLElement, canvas: HTMLCanvasElement, lines: Line[]}[]} */
const lanes = [];

/** @param {number} time */
function shareOf(time) {
  return (time - view.from) / (view.to - view.from);
}

/**
 * @param {Reading} reading
 * @returns {number[]} its least and most, or nothing
 */
function endsOf(reading) {
  return reading === null ? [] : Array.isArray(reading) ? reading : [reading];
}

function placesInView() {
  return [placeIn(curves.film_time, view.from), Math.min(placeIn(curves.film_time, view.to) + 1, lastPlace)];
}

/** @param {Line[]} lines */
function rangeOf(lines) {
  const [first, last] = placesInView();
  let low = 0, high = 0;
  for (const line of lines) {
    for (let place = first; place <= last; place++) {
      const ends = endsOf(line.readings[place]);
      low = Math.min(low, ...ends);
      high = Math.max(high, ...ends);
    }
  }
  return high > low ? [low, high] : [0, 1];
}

/**
 * Readings that share a pixel are drawn as one stroke from their least to their most.
 * @param {CanvasRenderingContext2D} pen
 * @param {Line} line
 * @param {number} width
 * @param {(value: number) => number} heightOf
 */
function drawLine(pen, line, width, heightOf) {
  const [first, last] = placesInView();
  pen.beginPath();
  for (let place = first, isJoined = false; place <= last;) {
    const x = shareOf(curves.film_time[place]) * width;
    const values = [];
    do
      values.push(...endsOf(line.readings[place++]));
    while (place <= last && shareOf(curves.film_time[place]) * width < x + 0.5);
    if (values.length) {
      if (!isJoined)
        pen.moveTo(x - 0.5, heightOf(values[0]));
      for (const value of [Math.min(...values), Math.max(...values), values[values.length - 1]])
        pen.lineTo(x, heightOf(value));
    }
    isJoined = values.length > 0;
  }
  pen.strokeStyle = line.ink;
  pen.globalAlpha = line.isFaint ? 0.6 : 1;
  pen.lineWidth = line.isFaint ? 1 : 1.4;
  pen.stroke();
  pen.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} width
 * @param {(side: number) => [string, number, number]} style the ink, top and height of a side's
 */
function drawFindings(pen, width, style) {
  review.sides.forEach((side, number) => {
    const [ink, top, height] = style(number);
    pen.fillStyle = ink;
    for (const finding of side.findings)
      pen.fillRect(shareOf(finding.from) * width - 1, top, (shareOf(finding.to) - shareOf(finding.from)) * width + 2, height);
  });
}

/** @param {typeof lanes[0]} lane */
function drawLane(lane) {
  const { pen, width, height } = startDrawing(lane.canvas);
  const lines = lane.lines.filter(line => line.isOn);
  const [low, high] = rangeOf(lines);
  const heightOf = (/** @type {number} */ value) => height - 5 - (value - low) / (high - low) * (height - 10);
  drawFindings(pen, width, () => ["#ff646418", 0, height]);
  pen.fillStyle = GRID_INK;
  pen.fillRect(0, heightOf(0), width, 1);
  for (const line of [...lines.filter(own => own.isFaint), ...lines.filter(own => !own.isFaint)])
    drawLine(pen, line, width, heightOf);
  for (const [value, y] of [[high, 2], [low, height - 16]]) {
    pen.fillStyle = "#1c1e24d0";
    pen.fillRect(0, y, pen.measureText(numberText(value)).width + 8, 14);
    pen.fillStyle = DIM_INK;
    pen.fillText(numberText(value), 4, y + 11);
  }
}

function drawAxis() {
  const { pen, width, height } = startDrawing(/** @type {HTMLCanvasElement} */ (byId("axis")));
  const least = (view.to - view.from) * 80 / width, offset = keepsTime ? lead : 0;
  const step = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800].find(own => own >= least) ||
    3600 * Math.ceil(least / 3600);
  pen.fillStyle = DIM_INK;
  for (let count = Math.ceil((view.from + offset) / step); count * step - offset <= view.to; count++) {
    const x = shareOf(count * step - offset) * width;
    pen.fillRect(x, 4, 1, 14);
    pen.fillText(timeText(count * step, step < 0.1 ? 2 : Number(step < 1)), x + 4, 14);
  }
  drawFindings(pen, width, side => [isComparison ? INKS[side][0] : "#ff6464", height - 10 + 5 * side, 4]);
}

function showCursor() {
  const { place } = view, share = shareOf(curves.film_time[place]);
  const next = place < lastPlace ? curves.tick[place + 1] : Number(review.sides[0].summary.ticks);
  const ticks = next - curves.tick[place] > 1 ? `ticks ${curves.tick[place]} to ${next - 1}` : `tick ${curves.tick[place]}`;
  const isInView = share >= 0 && share <= 1;
  byId("curves").style.setProperty("--cursor", `${isInView ? 100 * share : 0}%`);
  byId("curves").style.setProperty("--cursor-width", isInView ? "1px" : "0");
  byId("now").textContent = `${keepsTime ? "" : `film ${timeText(curves.film_time[place])}, world `}${timeText(curves.world_time[place])}, ${ticks}`;
  for (const lane of lanes) {
    for (const line of lane.lines)
      line.output.textContent = endsOf(line.readings[place]).map(numberText).join(" to ") || "none";
  }
}

function drawPlots() {
  for (const lane of lanes) {
    lane.box.hidden = lane.plot.extra && !view.showsExtras;
    if (!lane.box.hidden)
      drawLane(lane);
  }
  byId("more").textContent = view.showsExtras ? "Fewer curves" : "More curves";
  drawAxis();
  showCursor();
}

/**
 * @param {number} from
 * @param {number} seconds
 */
function zoomTo(from, seconds) {
  const span = Math.min(Math.max(seconds, 0.1), whole.to - whole.from);
  view.from = Math.min(Math.max(from, whole.from), whole.to - span);
  view.to = view.from + span;
  drawPlots();
}

/**
 * @param {number} factor
 * @param {number} [pivot]
 */
function zoomBy(factor, pivot = curves.film_time[view.place]) {
  const span = (view.to - view.from) / factor;
  zoomTo(pivot - Math.min(Math.max(shareOf(pivot), 0), 1) * span, span);
}

/**
 * Brings it into view too.
 * @param {number} place
 */
function moveCursor(place) {
  view.place = Math.min(Math.max(place, 0), lastPlace);
  const time = curves.film_time[view.place], span = view.to - view.from;
  if (time < view.from || time > view.to)
    zoomTo(time - span / 2, span);
  showCursor();
}

/** @param {HTMLElement} lane */
function listenOn(lane) {
  let pressed = NaN;
  const shareAt = (/** @type {MouseEvent} */ event) =>
    Math.min(Math.max((event.clientX - lane.getBoundingClientRect().left) / lane.clientWidth, 0), 1);
  const timeAt = (/** @type {number} */ share) => view.from + share * (view.to - view.from);
  const select = (/** @type {number} */ from, /** @type {number} */ to) => {
    byId("curves").style.setProperty("--from", `${100 * Math.min(from, to)}%`);
    byId("curves").style.setProperty("--width", `${100 * Math.abs(to - from)}%`);
  };
  lane.onpointerdown = event => {
    pressed = shareAt(event);
    lane.setPointerCapture(event.pointerId);
  };
  lane.onpointermove = event => {
    const time = timeAt(shareAt(event)), place = placeIn(curves.film_time, time);
    view.place = place + Number(curves.film_time[place + 1] - time < time - curves.film_time[place]);
    showCursor();
    if (!isNaN(pressed))
      select(pressed, shareAt(event));
  };
  lane.onpointerup = event => {
    const [from, to] = [timeAt(pressed), timeAt(shareAt(event))];
    if (Math.abs(shareAt(event) - pressed) * lane.clientWidth > 5)
      zoomTo(Math.min(from, to), Math.abs(to - from));
  };
  lane.onlostpointercapture = () => {
    pressed = NaN;
    select(0, 0);
  };
  lane.ondblclick = () => zoomTo(0, Infinity);
  // The wheel alone still scrolls the page. A pinch comes as the wheel with Ctrl.
  lane.addEventListener("wheel", event => {
    const across = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX, span = view.to - view.from;
    if (event.ctrlKey)
      zoomBy(Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100), timeAt(shareAt(event)));
    else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
      zoomTo(view.from + across / lane.clientWidth * span, span);
    else
      return;
    event.preventDefault();
  }, { passive: false });
}

/** @param {Plot} plot */
function addLane(plot) {
  const box = add(byId("plots"), "div", "", "plot"), legend = add(box, "div", "", "legend");
  add(add(legend, "h3", `${plot.title} `), "span", plot.unit && `(${unitText(plot.unit)})`, "dim");
  /** @type {Line[]} */
  const lines = [];
  curves.sides.forEach((series, side) => plot.lines.forEach(({ name, label }, number) => {
    if (!series[name])
      return;
    const button = add(legend, "button", `${isComparison ? `${"AB"[side]}: ` : ""}${label}`);
    const line = { readings: series[name], ink: INKS[side][number], isFaint: name.startsWith("shaken_"), isOn: true, output: add(button, "output") };
    button.style.color = line.ink;
    button.title = `${name}. Click to hide or show it`;
    button.onclick = () => {
      line.isOn = !line.isOn;
      button.setAttribute("aria-pressed", String(line.isOn));
      drawPlots();
    };
    lines.push(line);
  }));
  if (lines.length)
    lanes.push({ plot, box, canvas: add(add(box, "div", "", "lane"), "canvas"), lines });
  else
    box.remove();
}

function startPlots() {
  curves.plots.forEach(addLane);
  document.querySelectorAll(".lane").forEach(lane => listenOn(/** @type {HTMLElement} */ (lane)));
  view.showsExtras = lanes.every(lane => lane.plot.extra);
  byId("zoom-in").onclick = () => zoomBy(2);
  byId("zoom-out").onclick = () => zoomBy(0.5);
  byId("zoom-all").onclick = () => zoomTo(0, Infinity);
  byId("more").onclick = () => {
    view.showsExtras = !view.showsExtras;
    drawPlots();
  };
  if (Number(review.sides[0].summary.ticks) > lastPlace + 1)
    byId("curves-note").textContent = "This film is long, so away from the filmstrips each reading is the range over " +
      "several ticks. A report with --from and --to has every tick of a part.";
}
