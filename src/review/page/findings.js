// The list of findings, and the filmstrip of the selected one.
"use strict";

const listedFindings = review.sides
  .flatMap((side, sideIndex) => side.findings.map(finding => ({ ...finding, side: sideIndex })))
  .sort((a, b) => b.severity - a.severity);
const selected = { finding: 0, frame: 0 };

/**
 * @param {HTMLElement} parent
 * @param {string} url
 */
function addPicture(parent, url) {
  Object.assign(addElement(parent, "img"), { src: url, alt: "" });
}

/**
 * @param {string} selector
 * @param {number} current
 */
function markCurrent(selector, current) {
  document.querySelectorAll(selector).forEach((button, index) => button.setAttribute("aria-current", String(index === current)));
}

/**
 * The index of the filmstrip's first frame that shows the finding.
 * @param {Finding} finding
 */
function keyFrameIndex(finding) {
  return Math.max(finding.frames.findIndex(frame => frame.tick >= finding.tick), 0);
}

/** @param {number} frameIndex */
function showFrame(frameIndex) {
  const finding = listedFindings[selected.finding];
  selected.frame = Math.max(Math.min(frameIndex, finding.frames.length - 1), 0);
  const frame = finding.frames[selected.frame] || { tick: finding.tick, pictures: [] };
  const index = lastIndexAtOrBefore(curves.tick, frame.tick);
  byId("pictures").textContent = "";
  frame.pictures.forEach((url, side) => {
    const figure = addElement(byId("pictures"), "figure");
    if (isComparison)
      addElement(figure, "figcaption", `${"AB"[side]}: ${review.sides[side].label}`).style.color = LINE_COLORS[side][0];
    addPicture(figure, url);
  });
  byId("caption").textContent = frame.pictures.length
    ? `${formatTime(curves.world_time[index])}, tick ${frame.tick}`
    : `Only the worst findings have pictures. For this one's, make a report with --from ${(finding.world_time - 1).toFixed(1)} --to ${(finding.world_time + 2).toFixed(1)}.`;
  markCurrent("#strip button", selected.frame);
  moveCursor(index);
}

/** @param {number} findingIndex */
function showFinding(findingIndex) {
  selected.finding = Math.max(Math.min(findingIndex, listedFindings.length - 1), 0);
  const finding = listedFindings[selected.finding];
  const list = byId("list");
  const item = /** @type {HTMLElement} */ (list.children[selected.finding]);
  list.scrollTop = Math.min(Math.max(list.scrollTop, item.offsetTop + item.offsetHeight + 2 - list.clientHeight), item.offsetTop - 1);
  markCurrent("#list button", selected.finding);
  byId("strip").textContent = "";
  finding.frames.forEach((frame, frameIndex) => {
    const button = addElement(byId("strip"), "button");
    const ticks = frame.tick - finding.tick;
    addPicture(button, frame.pictures[finding.side]);
    addElement(button, "span", ticks ? `${ticks > 0 ? "+" : "−"}${Math.abs(ticks)}` : finding.title, ticks ? "dim" : "");
    button.onclick = () => showFrame(frameIndex);
  });
  showFrame(keyFrameIndex(finding));
}

function findingsNoteText() {
  const count = review.sides.reduce((sum, side) => sum + side.finding_count, 0);
  const reason = review.sides[0].unavailable.findings;
  if (reason && !isComparison)
    return `The camera was not checked: ${reason}.`;
  if (!count)
    return "None, in what could be checked. The summary says what could not.";
  if (count > listedFindings.length)
    return `These are the worst ${listedFindings.length} of ${count}. A .json or .csv report has them all.`;
  return "";
}

function buildFindings() {
  byId("findings-note").textContent = findingsNoteText();
  byId("findings").hidden = !listedFindings.length;
  listedFindings.forEach((finding, findingIndex) => {
    const button = addElement(addElement(byId("list"), "li"), "button");
    if (finding.frames.length)
      addPicture(button, finding.frames[keyFrameIndex(finding)].pictures[finding.side]);
    const description = addElement(button, "span");
    addSideLabel(description, finding.side);
    addElement(description, "b", finding.title);
    addElement(description, "span", formatTime(finding.world_time), "dim");
    addElement(description, "br");
    addElement(description, "span", finding.text);
    button.onclick = () => showFinding(findingIndex);
  });
  if (listedFindings.length)
    showFinding(0);
}
