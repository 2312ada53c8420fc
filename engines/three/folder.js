// Sends a recording to a folder. It is apart from the rest since only Node can import it.
import {existsSync, mkdirSync, readdirSync, renameSync, writeFileSync} from "node:fs";

/** Moves a recording that is in the folder into a new one below it. @param {string} folder */
function keepEarlierRecording(folder) {
  const files = readdirSync(folder).filter(file => /^(replay\.jsonl|(0|[1-9]\d*)\.(glb|png))$/.test(file));
  if (!files.length) return;
  let number = 1;
  while (existsSync(`${folder}/earlier-${number}`)) number++;
  mkdirSync(`${folder}/earlier-${number}`);
  for (const file of files) renameSync(`${folder}/${file}`, `${folder}/earlier-${number}/${file}`);
}

/** @param {string} folder @returns {import("./retake.js").Write} */
export function toFolder(folder) {
  const begun = new Set();
  return (file, bytes) => {
    if (!begun.size) {
      mkdirSync(folder, {recursive: true});
      keepEarlierRecording(folder);
    }
    writeFileSync(`${folder}/${file}`, bytes, {flag: begun.has(file) ? "a" : "wx"});
    begun.add(file);
  };
}
