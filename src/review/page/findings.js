// The list of findings, and the filmstrip of the one that is chosen.
"use strict";

const listed = review.sides
  .flatMap((side, number) => side.findings.map(finding => ({ ...finding, side: number })))
  .sort((a, b) => b.severity - a.severity);
const chosen = { finding: 0, frame: 0 };

/**
 * @param {HTMLElement} parent
 * @param {string} address
 */
function addPicture(parent, address) {
  Object.assign(add(parent, "img"), { src: address, alt: "" });
}

/**
 * @param {string} selector
 * @param {number} current
 */
function markCurrent(selector, current) {
  document.querySelectorAll(selector).forEach((button, number) => button.setAttribute("aria-current", String(number === current)));
}

/**
 * The first frame that shows it.
 * @param {Finding} finding
 */
function ownFrame(finding) {
  return Math.max(finding.frames.findIndex(frame => frame.tick >= finding.tick), 0);
}

/** @param {number} number */
function showFrame(number) {
  const finding = listed[chosen.finding];
  chosen.frame = Math.max(Math.min(number, finding.frames.length - 1), 0);
  const frame = finding.frames[chosen.frame] || { tick: finding.tick, pictures: [] };
  const place = placeIn(curves.tick, frame.tick);
  byId("pictures").textContent = "";
  frame.pictures.forEach((address, side) => {
    const figure = add(byId("pictures"), "figure");
    if (isComparison)
      add(figure, "figcaption", `${"AB"[side]}: ${review.sides[side].label}`).style.color = INKS[side][0];
    addPicture(figure, address);
  });
  byId("caption").textContent = frame.pictures.length
    ? `${timeText(curves.world_time[place])}, tick ${frame.tick}`
    : `Only the worst findings have pictures. For this one's, make a report with --from ${(finding.world_time - 1).toFixed(1)} --to ${(finding.world_time + 2).toFixed(1)}.`;
  markCurrent("#strip button", chosen.frame);
  moveCursor(place);
}

/** @param {number} number */
function showFinding(number) {
  chosen.finding = Math.max(Math.min(number, listed.length - 1), 0);
  const finding = listed[chosen.finding], list = byId("list");
  const item = /** @type {HTMLElement} */ (list.children[chosen.finding]);
  list.scrollTop = Math.min(Math.max(list.scrollTop, item.offsetTop + item.offsetHeight + 2 - list.clientHeight), item.offsetTop - 1);
  markCurrent("#list button", chosen.finding);
  byId("strip").textContent = "";
  finding.frames.forEach((frame, own) => {
    const button = add(byId("strip"), "button"), ticks = frame.tick - finding.tick;
    addPicture(button, frame.pictures[finding.side]);
    add(button, "span", ticks ? `${ticks > 0 ? "+" : "−"}${Math.abs(ticks)}` : finding.title, ticks ? "dim" : "");
    button.onclick = () => showFrame(own);
  });
  showFrame(ownFrame(finding));
}

function findingsNote() {
  const count = review.sides.reduce((sum, side) => sum + side.finding_count, 0);
  const reason = review.sides[0].unavailable.findings;
  return reason && !isComparison ? `The camera was not checked: ${reason}.`
    : !count ? "None, in what could be checked. The summary says what could not."
      : count > listed.length ? `These are the worst ${listed.length} of ${count}. A .json or .csv report has them all.` : "";
}

function startFindings() {
  byId("findings-note").textContent = findingsNote();
  byId("findings").hidden = !listed.length;
  listed.forEach((finding, number) => {
    const button = add(add(byId("list"), "li"), "button");
    if (finding.frames.length)
      addPicture(button, finding.frames[ownFrame(finding)].pictures[finding.side]);
    const words = add(button, "span");
    addSideMark(words, finding.side);
    add(words, "b", finding.title);
    add(words, "span", timeText(finding.world_time), "dim");
    add(words, "br");
    add(words, "span", finding.text);
    button.onclick = () => showFinding(number);
  });
  if (listed.length)
    showFinding(0);
}
