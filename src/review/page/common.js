// The data, and what every part of the page uses. Text from the data is only ever set as text.
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Review} */
const review = JSON.parse(byId("data").textContent || "");
const isComparison = review.sides.length > 1;

const GRID_COLOR = "#353944";
const LABEL_COLOR = "#a0a6b5";
// The colours of a plot's lines, for each side. In a comparison A is cool and B is warm.
const LINE_COLORS = isComparison
  ? [["#58b4ff", "#b8d4ee", "#3fd6c6", "#a48bff"], ["#ff9438", "#f0cfa8", "#ff6f8b", "#ffd84a"]]
  : [["#58b4ff", "#ff9438", "#6fd68a", "#c59bff"]];

/**
 * Appends a new element to `parent`, and returns it.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {string} [text]
 * @param {string} [className]
 */
function addElement(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.className = className;
  return element;
}

/**
 * Adds "A " or "B " in that side's colour, or nothing if there is only one side.
 * @param {HTMLElement} parent
 * @param {number} side
 */
function addSideLabel(parent, side) {
  if (isComparison)
    addElement(parent, "span", `${"AB"[side]} `).style.color = LINE_COLORS[side][0];
}

/** @param {number} value */
function formatNumber(value) {
  const size = Math.abs(value);
  if (size >= 1e7)
    return value.toExponential(1);
  return size >= 1000 ? Math.round(value).toLocaleString("en") : String(Number(value.toPrecision(3)));
}

/** @param {string} unit */
function formatUnit(unit) {
  return unit.replace("deg", "°").replace("^2", "²").replace("^3", "³");
}

/**
 * @param {number} seconds
 * @param {number} [decimals]
 */
function formatTime(seconds, decimals = 3) {
  const size = Number(Math.abs(seconds).toFixed(decimals));
  const rest = (size % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0");
  return `${seconds < 0 && size ? "-" : ""}${Math.floor(size / 60)}:${rest}`;
}

/**
 * The index of the last value that is at most `wanted`, or else 0.
 * @param {number[]} ascending
 * @param {number} wanted
 */
function lastIndexAtOrBefore(ascending, wanted) {
  let low = 0;
  for (let high = ascending.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (ascending[middle] <= wanted)
      low = middle;
    else
      high = middle;
  }
  return low;
}

/**
 * Clears a canvas, and returns a context that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function beginCanvas(canvas) {
  const width = canvas.clientWidth, height = canvas.clientHeight;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  context.lineJoin = "round";
  return { context, width, height };
}
