// The heading, the headline figures, and the summary's tables.
"use strict";

const HEADLINE_FIGURES = [
  ["findings", "Findings"], ["turn_speed_max", "Fastest turn"], ["shake_angle_max", "Largest shake"],
  ["subject_off_screen_time", "Subject off screen"], ["in_geometry_time", "Inside geometry"],
  ["delay_ticks", "Delay of look"], ["settling_time_max", "Slowest settling"], ["cm_per_360", "A full turn"],
];

function showHeading() {
  const { duration, ticks } = review.sides[0].summary;
  document.title = `${review.title}: camera review`;
  byId("title").textContent = review.title;
  review.sides.forEach((side, sideIndex) => {
    const line = addElement(byId("sides"), "p");
    addSideLabel(line, sideIndex);
    addElement(line, "span", isComparison || side.label !== review.title ? side.label : "");
    if (side.caveat)
      addElement(line, "span", ` (${side.caveat})`, "dim");
  });
  addElement(byId("sides"), "p", `${formatTime(Number(duration), 1)} in ${formatNumber(Number(ticks))} ticks.${
    isComparison ? " The world's recorded motion is the same in both." : ""}`, "dim");
  for (const limit of review.limits)
    addElement(byId("limits"), "li", `${limit.holds ? "Holds" : "Broken"}: ${limit.text}.`, limit.holds ? "good" : "bad");
}

function showTiles() {
  for (const [name, label] of HEADLINE_FIGURES) {
    const tile = addElement(byId("tiles"), "div");
    const figure = /** @type {Figure} */ (review.figures.find(candidate => candidate.name === name));
    addElement(tile, "p", label, "dim");
    review.sides.forEach((side, sideIndex) => {
      const line = addElement(tile, "p");
      const value = side.summary[name];
      addSideLabel(line, sideIndex);
      line.title = value === null ? `${name}: ${side.unavailable[name]}` : name;
      if (value !== null)
        addElement(line, "b", formatNumber(value));
      addElement(line, "span", value === null ? "unavailable" : ` ${formatUnit(figure.unit)}`, "dim");
    });
  }
}

/**
 * @param {HTMLElement} cell
 * @param {string} name
 */
function fillCell(cell, name) {
  cell.title = name;
  review.sides.forEach((side, sideIndex) => {
    const value = side.summary[name];
    const line = addElement(cell, "div", value === null ? "unavailable" : formatNumber(value));
    if (isComparison)
      line.style.color = LINE_COLORS[sideIndex][0];
  });
}

/**
 * Adds a table with a row for each label and a column for each statistic. A figure that is not a
 * statistic spans the columns.
 * @param {HTMLElement} box
 * @param {Figure[]} figures
 */
function addTable(box, figures) {
  const stats = ["min", "mean", "p95", "max"].filter(stat => figures.some(figure => figure.stat === stat));
  const table = addElement(box, "table");
  const head = addElement(addElement(table, "thead"), "tr");
  const body = addElement(table, "tbody");
  for (const title of ["", ...stats])
    addElement(head, "th", title);
  for (const label of new Set(figures.map(figure => figure.label))) {
    const rowFigures = figures.filter(figure => figure.label === label);
    const row = addElement(body, "tr");
    addElement(addElement(row, "th", `${label} `), "span", rowFigures[0].unit && `(${formatUnit(rowFigures[0].unit)})`, "dim");
    for (const stat of rowFigures[0].stat ? stats : [null]) {
      const cell = addElement(row, "td");
      const figure = rowFigures.find(other => other.stat === stat);
      cell.colSpan = stat ? 1 : Math.max(stats.length, 1);
      if (figure)
        fillCell(cell, figure.name);
    }
  }
}

/** @param {string} group */
function addGroup(group) {
  const box = addElement(byId("figures"), "div");
  const figures = review.figures.filter(figure => figure.group === group);
  const available = figures.filter(figure => review.sides.some(side => side.summary[figure.name] !== null));
  addElement(box, "h3", group);
  if (available.length)
    addTable(box, available);
  review.sides.forEach((side, sideIndex) => {
    for (const reason of new Set(figures.map(figure => side.unavailable[figure.name]).filter(Boolean))) {
      const labels = new Set(figures.filter(figure => side.unavailable[figure.name] === reason).map(figure => figure.label.toLowerCase()));
      const note = addElement(box, "p", "", "dim");
      addSideLabel(note, sideIndex);
      addElement(note, "span", `Unavailable, as ${reason}: ${[...labels].join("; ")}.`);
    }
  });
}

function buildFigures() {
  showHeading();
  showTiles();
  new Set(review.figures.map(figure => figure.group)).forEach(addGroup);
}
