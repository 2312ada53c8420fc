// Packs bytes: words, PNG and zip. Needs no engine.

/** @param {string} text */
export const utf8 = text => new TextEncoder().encode(text);
/** Little-endian words. @param {number[]} values */
export const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
/** @param {ArrayLike<number>[]} parts */
export const sizeOf = parts => parts.reduce((sum, part) => sum + part.length, 0);

/** @param {ArrayLike<number>[]} parts */
export function join(parts) {
  const bytes = new Uint8Array(sizeOf(parts));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

const CRC = Uint32Array.from({length: 256}, (_, bits) => {
  for (let i = 0; i < 8; i++) bits = bits >>> 1 ^ (bits & 1 ? 0xedb88320 : 0);
  return bits;
});
/** @param {Uint8Array} bytes */
const crc = bytes => ~bytes.reduce((sum, byte) => CRC[(sum ^ byte) & 255] ^ sum >>> 8, -1);

/**
 * A PNG with no compression, which needs no canvas.
 * @param {{data: Uint8Array, width: number, height: number}} image RGBA
 */
function png({data, width, height}) {
  const big = (/** @type {number} */ value) => words(value).reverse();
  const chunk = (/** @type {string} */ kind, /** @type {ArrayLike<number>[]} */ parts) => {
    const body = join([utf8(kind), ...parts]);
    return join([big(body.length - 4), body, big(crc(body))]);
  };
  /** @type {ArrayLike<number>[]} */
  const stream = [[0x78, 1]];
  let low = 1, high = 0;
  for (let y = 0; y < height; y++) {
    const row = join([[0], data.subarray(4 * width * y, 4 * width * (y + 1))]);
    stream.push([y + 1 < height ? 0 : 1], words(row.length | ~row.length << 16), row);
    for (const byte of row) high = (high + (low = (low + byte) % 65521)) % 65521;
  }
  return join([[0x89], utf8("PNG\r\n\x1a\n"),
               chunk("IHDR", [big(width), big(height), [8, 6, 0, 0, 0]]),
               chunk("IDAT", [...stream, big(high << 16 | low)]), chunk("IEND", [])]);
}

/** Throws if the picture cannot be read. @param {any} image */
export function encodePicture(image) {
  if (image.data?.BYTES_PER_ELEMENT === 1 && image.data.length === 4 * image.width * image.height)
    return png(image);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), letter => letter.charCodeAt(0));
}

/** A zip file with no compression. @param {Map<string, Uint8Array[]>} files */
export function zip(files) {
  const entries = [], index = [];
  let at = 0;
  for (const [file, parts] of files) {
    const name = utf8(file), data = join(parts);
    const about = join([[10, 0], words(0, 0x210000, crc(data), data.length, data.length, name.length)]);
    index.push(words(0x02014b50), [10, 0], about, [0, 0], words(0, 0, at), name);
    entries.push(words(0x04034b50), about, name, data);
    at += 30 + name.length + data.length;
  }
  const end = words(0x06054b50, 0, files.size * 0x10001, sizeOf(index), at);
  return join([...entries, ...index, end, [0, 0]]);
}
