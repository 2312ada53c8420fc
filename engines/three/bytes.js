// Builds binary data: text, 32-bit words and PNG files.
import {zlibSync} from "three/addons/libs/fflate.module.js";

/** @param {string} text */
export const utf8 = text => new TextEncoder().encode(text);
/** Little-endian words. @param {number[]} values */
export const littleEndianWords = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
/** @param {ArrayLike<number>[]} parts */
export const totalLength = parts => parts.reduce((sum, part) => sum + part.length, 0);

/** @param {ArrayLike<number>[]} parts */
export function join(parts) {
  const bytes = new Uint8Array(totalLength(parts));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

/** @param {number} value */
const bigEndian = value => littleEndianWords(value).reverse();

/** @param {string} kind @param {ArrayLike<number>[]} parts */
function pngChunk(kind, ...parts) {
  const body = join([utf8(kind), ...parts]);
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let i = 0; i < 8; i++) crc = crc >>> 1 ^ -(crc & 1) & 0xedb88320;
  }
  return join([bigEndian(body.length - 4), body, bigEndian(~crc)]);
}

/** A texture's image as a PNG. Throws if it cannot be read. @param {any} image */
export function encodePng(image) {
  const {data, width, height} = image;
  if (data?.BYTES_PER_ELEMENT === 1 && data.length === 4 * width * height) { // RGBA, which needs no canvas
    const rows = Array.from({length: height}, (_, y) => join([[0], data.subarray(4 * width * y, 4 * width * (y + 1))]));
    return join([[0x89], utf8("PNG\r\n\x1a\n"), pngChunk("IHDR", bigEndian(width), bigEndian(height), [8, 6, 0, 0, 0]),
                 pngChunk("IDAT", zlibSync(join(rows))), pngChunk("IEND")]);
  }
  const canvas = Object.assign(document.createElement("canvas"), {width, height});
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), letter => letter.charCodeAt(0));
}
