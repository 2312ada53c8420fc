// Sends a recording to a folder. It is apart from the rest since only Node can import it.
import {mkdirSync, writeFileSync} from "node:fs";

/** @param {string} folder @returns {import("./retake.js").Write} */
export function toFolder(folder) {
  const begun = new Set();
  return (file, bytes) => {
    if (!begun.size) mkdirSync(folder, {recursive: true});
    writeFileSync(`${folder}/${file}`, bytes, {flag: begun.has(file) ? "a" : "w"});
    begun.add(file);
  };
}
