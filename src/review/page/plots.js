// The plots of the channels. They share one range of film time, and one cursor.
"use strict";

/** @typedef {{readings: Reading[], color: string, isFaint: boolean, isVisible: boolean, output: HTMLElement}} Line */

const curves = review.curves;
const lastIndex = curves.film_time.length - 1;
const filmRange = { from: curves.film_time[0], to: Math.max(curves.film_time[lastIndex], curves.film_time[0] + 0.1) };
// If the film plays in real time, the ruler shows world times, as the findings do.
const worldTimeOffset = curves.world_time[0] - curves.film_time[0];
const isRealTime = curves.world_time.every((time, index) => Math.abs(time - curves.film_time[index] - worldTimeOffset) < 1e-3);

// The visible range of film time, and the index of the reading under the cursor.
const view = { ...filmRange, index: 0, showsExtraPlots: false };
/** @type {{plot: Plot, box: HTMLElement, canvas: HTMLCanvasElement, lines: Line[]}[]} */
const lanes = [];

/**
 * Where a film time lies across the plots, from 0 at the left to 1 at the right.
 * @param {number} time
 */
function viewFraction(time) {
  return (time - view.from) / (view.to - view.from);
}

/**
 * @param {Reading} reading
 * @returns {number[]} its one value, or its minimum and maximum, or nothing
 */
function extremesOf(reading) {
  if (reading === null)
    return [];
  return Array.isArray(reading) ? reading : [reading];
}

function visibleIndexRange() {
  return [lastIndexAtOrBefore(curves.film_time, view.from), Math.min(lastIndexAtOrBefore(curves.film_time, view.to) + 1, lastIndex)];
}

/** @param {Line[]} lines */
function valueRange(lines) {
  const [first, last] = visibleIndexRange();
  let low = 0, high = 0;
  for (const line of lines) {
    for (let index = first; index <= last; index++) {
      const ends = extremesOf(line.readings[index]);
      low = Math.min(low, ...ends);
      high = Math.max(high, ...ends);
    }
  }
  return high > low ? [low, high] : [0, 1];
}

/**
 * Readings that share a pixel are drawn as one stroke from their minimum to their maximum.
 * @param {CanvasRenderingContext2D} context
 * @param {Line} line
 * @param {number} width
 * @param {(value: number) => number} yOf
 */
function drawLine(context, line, width, yOf) {
  const [first, last] = visibleIndexRange();
  context.beginPath();
  for (let index = first, isJoined = false; index <= last;) {
    const x = viewFraction(curves.film_time[index]) * width;
    const values = [];
    do
      values.push(...extremesOf(line.readings[index++]));
    while (index <= last && viewFraction(curves.film_time[index]) * width < x + 0.5);
    if (values.length) {
      if (!isJoined)
        context.moveTo(x - 0.5, yOf(values[0]));
      for (const value of [Math.min(...values), Math.max(...values), values[values.length - 1]])
        context.lineTo(x, yOf(value));
    }
    isJoined = values.length > 0;
  }
  context.strokeStyle = line.color;
  context.globalAlpha = line.isFaint ? 0.6 : 1;
  context.lineWidth = line.isFaint ? 1 : 1.4;
  context.stroke();
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {(side: number) => [string, number, number]} style gives the colour, top and height of a side's marks
 */
function drawFindings(context, width, style) {
  review.sides.forEach((side, sideIndex) => {
    const [color, top, height] = style(sideIndex);
    context.fillStyle = color;
    for (const finding of side.findings)
      context.fillRect(viewFraction(finding.from) * width - 1, top, (viewFraction(finding.to) - viewFraction(finding.from)) * width + 2, height);
  });
}

/** @param {typeof lanes[0]} lane */
function drawLane(lane) {
  const { context, width, height } = beginCanvas(lane.canvas);
  const lines = lane.lines.filter(line => line.isVisible);
  const [low, high] = valueRange(lines);
  const yOf = (/** @type {number} */ value) => height - 5 - (value - low) / (high - low) * (height - 10);
  drawFindings(context, width, () => ["#ff646418", 0, height]);
  context.fillStyle = GRID_COLOR;
  context.fillRect(0, yOf(0), width, 1);
  const faintFirst = [...lines.filter(line => line.isFaint), ...lines.filter(line => !line.isFaint)];
  for (const line of faintFirst)
    drawLine(context, line, width, yOf);
  for (const [value, y] of [[high, 2], [low, height - 16]]) {
    context.fillStyle = "#1c1e24d0";
    context.fillRect(0, y, context.measureText(formatNumber(value)).width + 8, 14);
    context.fillStyle = LABEL_COLOR;
    context.fillText(formatNumber(value), 4, y + 11);
  }
}

function drawAxis() {
  const { context, width, height } = beginCanvas(/** @type {HTMLCanvasElement} */ (byId("axis")));
  const minStep = (view.to - view.from) * 80 / width; // so that labels are 80 pixels apart
  const offset = isRealTime ? worldTimeOffset : 0;
  const step = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800].find(seconds => seconds >= minStep) ||
    3600 * Math.ceil(minStep / 3600);
  context.fillStyle = LABEL_COLOR;
  for (let count = Math.ceil((view.from + offset) / step); count * step - offset <= view.to; count++) {
    const x = viewFraction(count * step - offset) * width;
    context.fillRect(x, 4, 1, 14);
    context.fillText(formatTime(count * step, step < 0.1 ? 2 : Number(step < 1)), x + 4, 14);
  }
  drawFindings(context, width, side => [isComparison ? LINE_COLORS[side][0] : "#ff6464", height - 10 + 5 * side, 4]);
}

function showCursor() {
  const { index } = view;
  const fraction = viewFraction(curves.film_time[index]);
  const next = index < lastIndex ? curves.tick[index + 1] : Number(review.sides[0].summary.ticks);
  const ticks = next - curves.tick[index] > 1 ? `ticks ${curves.tick[index]} to ${next - 1}` : `tick ${curves.tick[index]}`;
  const isInView = fraction >= 0 && fraction <= 1;
  byId("curves").style.setProperty("--cursor", `${isInView ? 100 * fraction : 0}%`);
  byId("curves").style.setProperty("--cursor-width", isInView ? "1px" : "0");
  byId("now").textContent = `${isRealTime ? "" : `film ${formatTime(curves.film_time[index])}, world `}${formatTime(curves.world_time[index])}, ${ticks}`;
  for (const lane of lanes) {
    for (const line of lane.lines)
      line.output.textContent = extremesOf(line.readings[index]).map(formatNumber).join(" to ") || "none";
  }
}

function drawPlots() {
  for (const lane of lanes) {
    lane.box.hidden = lane.plot.extra && !view.showsExtraPlots;
    if (!lane.box.hidden)
      drawLane(lane);
  }
  byId("more").textContent = view.showsExtraPlots ? "Fewer curves" : "More curves";
  drawAxis();
  showCursor();
}

/**
 * @param {number} from
 * @param {number} seconds
 */
function zoomTo(from, seconds) {
  const span = Math.min(Math.max(seconds, 0.1), filmRange.to - filmRange.from);
  view.from = Math.min(Math.max(from, filmRange.from), filmRange.to - span);
  view.to = view.from + span;
  drawPlots();
}

/**
 * @param {number} factor
 * @param {number} [pivot]
 */
function zoomBy(factor, pivot = curves.film_time[view.index]) {
  const span = (view.to - view.from) / factor;
  zoomTo(pivot - Math.min(Math.max(viewFraction(pivot), 0), 1) * span, span);
}

/**
 * Moves the cursor, and scrolls the plots if it is out of view.
 * @param {number} index
 */
function moveCursor(index) {
  view.index = Math.min(Math.max(index, 0), lastIndex);
  const time = curves.film_time[view.index];
  const span = view.to - view.from;
  if (time < view.from || time > view.to)
    zoomTo(time - span / 2, span);
  showCursor();
}

/** @param {HTMLElement} lane */
function addPointerListeners(lane) {
  let pressFraction = NaN;
  const pointerFraction = (/** @type {MouseEvent} */ event) =>
    Math.min(Math.max((event.clientX - lane.getBoundingClientRect().left) / lane.clientWidth, 0), 1);
  const timeAt = (/** @type {number} */ fraction) => view.from + fraction * (view.to - view.from);
  const select = (/** @type {number} */ from, /** @type {number} */ to) => {
    byId("curves").style.setProperty("--from", `${100 * Math.min(from, to)}%`);
    byId("curves").style.setProperty("--width", `${100 * Math.abs(to - from)}%`);
  };
  lane.onpointerdown = event => {
    pressFraction = pointerFraction(event);
    lane.setPointerCapture(event.pointerId);
  };
  lane.onpointermove = event => {
    const time = timeAt(pointerFraction(event));
    const index = lastIndexAtOrBefore(curves.film_time, time);
    view.index = index + Number(curves.film_time[index + 1] - time < time - curves.film_time[index]);
    showCursor();
    if (!isNaN(pressFraction))
      select(pressFraction, pointerFraction(event));
  };
  lane.onpointerup = event => {
    const [from, to] = [timeAt(pressFraction), timeAt(pointerFraction(event))];
    if (Math.abs(pointerFraction(event) - pressFraction) * lane.clientWidth > 5)
      zoomTo(Math.min(from, to), Math.abs(to - from));
  };
  lane.onlostpointercapture = () => {
    pressFraction = NaN;
    select(0, 0);
  };
  lane.ondblclick = () => zoomTo(0, Infinity);
  // The wheel alone still scrolls the page. A pinch comes as the wheel with Ctrl.
  lane.addEventListener("wheel", event => {
    const panPixels = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    const span = view.to - view.from;
    if (event.ctrlKey)
      zoomBy(Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100), timeAt(pointerFraction(event)));
    else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
      zoomTo(view.from + panPixels / lane.clientWidth * span, span);
    else
      return;
    event.preventDefault();
  }, { passive: false });
}

/** @param {Plot} plot */
function addLane(plot) {
  const box = addElement(byId("plots"), "div", "", "plot");
  const legend = addElement(box, "div", "", "legend");
  addElement(addElement(legend, "h3", `${plot.title} `), "span", plot.unit && `(${formatUnit(plot.unit)})`, "dim");
  /** @type {Line[]} */
  const lines = [];
  curves.sides.forEach((series, side) => plot.lines.forEach(({ name, label }, lineIndex) => {
    if (!series[name])
      return;
    const button = addElement(legend, "button", `${isComparison ? `${"AB"[side]}: ` : ""}${label}`);
    const line = { readings: series[name], color: LINE_COLORS[side][lineIndex], isFaint: name.startsWith("shaken_"), isVisible: true, output: addElement(button, "output") };
    button.style.color = line.color;
    button.title = `${name}. Click to hide or show it`;
    button.onclick = () => {
      line.isVisible = !line.isVisible;
      button.setAttribute("aria-pressFraction", String(line.isVisible));
      drawPlots();
    };
    lines.push(line);
  }));
  if (lines.length)
    lanes.push({ plot, box, canvas: addElement(addElement(box, "div", "", "lane"), "canvas"), lines });
  else
    box.remove();
}

function buildPlots() {
  curves.plots.forEach(addLane);
  document.querySelectorAll(".lane").forEach(lane => addPointerListeners(/** @type {HTMLElement} */ (lane)));
  view.showsExtraPlots = lanes.every(lane => lane.plot.extra);
  byId("zoom-in").onclick = () => zoomBy(2);
  byId("zoom-out").onclick = () => zoomBy(0.5);
  byId("zoom-all").onclick = () => zoomTo(0, Infinity);
  byId("more").onclick = () => {
    view.showsExtraPlots = !view.showsExtraPlots;
    drawPlots();
  };
  if (Number(review.sides[0].summary.ticks) > lastIndex + 1)
    byId("curves-note").textContent = "This film is long, so away from the filmstrips each reading is the range over " +
      "several ticks. A report with --from and --to has every tick of a part.";
}
