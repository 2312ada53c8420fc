// Sends a recording to a folder. It is a module of its own because only Node can import it.
import {existsSync, mkdirSync, readdirSync, renameSync, writeFileSync} from "node:fs";

/** Moves a recording that is in the folder into a new one below it. @param {string} folder */
function backUpRecording(folder) {
  const files = readdirSync(folder).filter(file => /^(replay\.jsonl|(0|[1-9]\d*)\.(glb|png))$/.test(file));
  if (!files.length) return;
  let number = 1;
  while (existsSync(`${folder}/earlier-${number}`)) number++;
  mkdirSync(`${folder}/earlier-${number}`);
  for (const file of files) renameSync(`${folder}/${file}`, `${folder}/earlier-${number}/${file}`);
}

/** @param {string} folder @returns {import("./retake.js").Write} */
export function toFolder(folder) {
  const createdFiles = new Set();
  return (file, bytes) => {
    if (!createdFiles.size) {
      mkdirSync(folder, {recursive: true});
      backUpRecording(folder);
    }
    writeFileSync(`${folder}/${file}`, bytes, {flag: createdFiles.has(file) ? "a" : "wx"});
    createdFiles.add(file);
  };
}
