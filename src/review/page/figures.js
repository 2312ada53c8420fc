// The heading, the chief figures, and the summary's tables.
"use strict";

const CHIEF_FIGURES = [
  ["findings", "Findings"], ["turn_speed_max", "Fastest turn"], ["shake_angle_max", "Largest shake"],
  ["subject_off_screen_time", "Subject off screen"], ["in_geometry_time", "Inside geometry"],
  ["delay_ticks", "Delay of look"], ["settling_time_max", "Slowest settling"], ["cm_per_360", "A full turn"],
];

function showHeading() {
  const { duration, ticks } = review.sides[0].summary;
  document.title = `${review.title}: camera review`;
  byId("title").textContent = review.title;
  review.sides.forEach((side, number) => {
    const line = add(byId("sides"), "p");
    addSideMark(line, number);
    add(line, "span", isComparison || side.label !== review.title ? side.label : "");
    if (side.caveat)
      add(line, "span", ` (${side.caveat})`, "dim");
  });
  add(byId("sides"), "p", `${timeText(Number(duration), 1)} in ${numberText(Number(ticks))} ticks.${
    isComparison ? " The world's recorded motion is the same in both." : ""}`, "dim");
  for (const limit of review.limits)
    add(byId("limits"), "li", `${limit.holds ? "Holds" : "Broken"}: ${limit.text}.`, limit.holds ? "good" : "bad");
}

function showTiles() {
  for (const [name, label] of CHIEF_FIGURES) {
    const tile = add(byId("tiles"), "div"), figure = /** @type {Figure} */ (review.figures.find(own => own.name === name));
    add(tile, "p", label, "dim");
    review.sides.forEach((side, number) => {
      const line = add(tile, "p"), value = side.summary[name];
      addSideMark(line, number);
      line.title = value === null ? `${name}: ${side.unavailable[name]}` : name;
      if (value !== null)
        add(line, "b", numberText(value));
      add(line, "span", value === null ? "unavailable" : ` ${unitText(figure.unit)}`, "dim");
    });
  }
}

/**
 * @param {HTMLElement} cell
 * @param {string} name
 */
function fillCell(cell, name) {
  cell.title = name;
  review.sides.forEach((side, number) => {
    const value = side.summary[name], line = add(cell, "div", value === null ? "unavailable" : numberText(value));
    if (isComparison)
      line.style.color = INKS[number][0];
  });
}

/**
 * A row has a label's figures. One that is no statistic goes in the last column.
 * @param {HTMLElement} box
 * @param {Figure[]} figures
 */
function addTable(box, figures) {
  const stats = ["min", "mean", "p95", "max"].filter(stat => figures.some(figure => figure.stat === stat));
  const table = add(box, "table"), head = add(add(table, "thead"), "tr"), body = add(table, "tbody");
  for (const title of ["", ...stats])
    add(head, "th", title);
  for (const label of new Set(figures.map(figure => figure.label))) {
    const own = figures.filter(figure => figure.label === label), row = add(body, "tr");
    add(add(row, "th", `${label} `), "span", own[0].unit && `(${unitText(own[0].unit)})`, "dim");
    for (const stat of own[0].stat ? stats : [null]) {
      const cell = add(row, "td"), figure = own.find(other => other.stat === stat);
      cell.colSpan = stat ? 1 : Math.max(stats.length, 1);
      if (figure)
        fillCell(cell, figure.name);
    }
  }
}

/** @param {string} group */
function addGroup(group) {
  const box = add(byId("figures"), "div"), figures = review.figures.filter(figure => figure.group === group);
  const known = figures.filter(figure => review.sides.some(side => side.summary[figure.name] !== null));
  add(box, "h3", group);
  if (known.length)
    addTable(box, known);
  review.sides.forEach((side, number) => {
    for (const reason of new Set(figures.map(figure => side.unavailable[figure.name]).filter(Boolean))) {
      const labels = new Set(figures.filter(figure => side.unavailable[figure.name] === reason).map(figure => figure.label.toLowerCase()));
      const note = add(box, "p", "", "dim");
      addSideMark(note, number);
      add(note, "span", `Unavailable, as ${reason}: ${[...labels].join("; ")}.`);
    }
  });
}

function startFigures() {
  showHeading();
  showTiles();
  new Set(review.figures.map(figure => figure.group)).forEach(addGroup);
}
