// Records a three.js scene for Retake: a log, and a .glb for each mesh. See docs/engines.md.
//
//     const recorder = new Recorder(scene, camera, {subject: hero});
//     recorder.update(seconds); // each frame, once everything has moved
//     renderer.render(scene, recorder.shaken());
import {Color, Matrix4, Quaternion, Vector2, Vector3} from "three";

/** @typedef {import("three").Object3D} Object3D */
/** @typedef {import("three").Mesh} Mesh */
/** @typedef {import("three").Texture} Texture */
/** @typedef {import("three").PerspectiveCamera | import("three").OrthographicCamera} Camera */
/** @typedef {{pos: number[], rot: number[]}} View */
/** @typedef {Record<string, any>} Json */
/** @typedef {(file: string, bytes: Uint8Array) => void} Write appends to a file */

// ---- The shake, as docs/shake.md defines it. The order of every operation matters.

const LN2 = 0.6931471805599453;
const PHASES = [0.125, 0.4375, 0.75, 0.3125, 0.625, 0.9375];

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} bits */
function scramble(bits) {
  bits = Math.imul(bits ^ bits >>> 16, 0x6a09e667);
  bits = Math.imul(bits ^ bits >>> 15, 0xbb67ae85);
  return (bits ^ bits >>> 16) >>> 0;
}

/** @param {number} seed @param {number} n */
export function uniform(seed, n) {
  return (scramble(scramble(seed + 0x9e3779b9) ^ scramble(n)) + 0.5) / 0x80000000 - 1;
}

/** @param {number} seed @param {number} x */
export function gradient(seed, x) {
  const n = Math.floor(x), u = x - n;
  const left = uniform(seed, n) * u, right = uniform(seed, n + 1) * (u - 1);
  const fade = u * u * u * (u * (u * 6 - 15) + 10);
  return 2 * (left + fade * (right - left));
}

/** A quarter ahead is the cosine. @param {number} degrees */
export function sine(degrees, quartersAhead = 0) {
  const quarters = Math.floor(degrees / 90 + 0.5), k = quarters + quartersAhead;
  const x = (degrees - quarters * 90) * (Math.PI / 180), first = k & 1 ? 2 : 3;
  let sum = 1;
  for (let n = first + 16; n >= first; n -= 2) sum = 1 - sum * (x * x) / (n * (n - 1));
  const value = k & 1 ? sum : x * sum;
  return k & 2 ? -value : value;
}

/** @param {number} base above 0, and at most 1 @param {number} exponent */
function power(base, exponent) {
  let sum = base, e = 0;
  if (Number.isInteger(exponent) && exponent <= 16) {
    for (let n = 1; n < exponent; n++) sum *= base;
    return sum;
  }
  for (; base < 0.75; e--) base *= 2;
  const z = (base - 1) / (base + 1);
  sum = 0;
  for (let n = 23; n >= 1; n -= 2) sum = 1 / n + sum * (z * z);
  const x = clamp(exponent * (e + 2 * z * sum / LN2), -1100, 1100);
  const whole = Math.floor(x + 0.5), y = (x - whole) * LN2;
  sum = 1;
  for (let n = 14; n >= 1; n--) sum = 1 + sum * y / n;
  for (let n = whole; n < 0; n++) sum /= 2;
  return sum;
}

/** @type {(a: number[], b: number[]) => number[]} */
const multiply = ([ax, ay, az, aw], [bx, by, bz, bw]) => [
  aw * bx + ax * bw + ay * bz - az * by, aw * by - ax * bz + ay * bw + az * bx,
  aw * bz + ax * by - ay * bx + az * bw, aw * bw - ax * bx - ay * by - az * bz];

/** @type {(a: number[], b: number[]) => number[]} */
const cross = ([ax, ay, az], [bx, by, bz]) =>
  [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];

export class Shake {
  /** @param {Partial<Shake>} settings */
  constructor(settings = {}) {
    this.seed = 0;
    this.decay = 1;
    this.exponent = 2;
    this.frequency = 15;
    /** @type {"perlin" | "random" | "sign"} */
    this.noise = "perlin";
    this.tickRate = 60;
    this.maxAngle = [3, 3, 5];
    this.maxOffset = [0, 0, 0];
    this.latest = {time: 0, level: 0};
    Object.assign(this, settings);
  }

  /** @param {number} time */
  trauma(time) {
    const {level, time: since} = this.latest;
    return level > 0 ? clamp(level - this.decay * (time - since), 0, 1) : 0;
  }

  /** @param {number} time @param {number} amount */
  hit(time, amount) {
    this.latest = {time, level: clamp(this.trauma(time) + amount, 0, 1)};
  }

  /** @param {number} time @param {View} view @returns {View} */
  apply(time, {pos, rot}) {
    const trauma = this.trauma(time);
    if (trauma <= 0) return {pos, rot};
    const strength = power(trauma, this.exponent);
    const [yaw, pitch, roll, ...offset] = [...this.maxAngle, ...this.maxOffset].map((most, i) => {
      const noise = this.noise === "perlin"
        ? gradient(this.seed + i, this.frequency * time + PHASES[i])
        : uniform(this.seed + i, Math.floor(this.tickRate * time + 0.5));
      return most * strength * (this.noise !== "sign" ? noise : noise < 0 ? -1 : 1);
    });
    const s = cross(rot, offset).map(part => part * 2), bend = cross(rot, s);
    const turn = multiply(multiply([0, sine(yaw / 2), 0, sine(yaw / 2, 1)],
                                   [sine(pitch / 2), 0, 0, sine(pitch / 2, 1)]),
                          [0, 0, sine(roll / 2), sine(roll / 2, 1)]);
    return {pos: pos.map((part, i) => part + (offset[i] + s[i] * rot[3] + bend[i])),
            rot: multiply(rot, turn)};
  }
}

// ---- Files

/** @param {string} text */
const utf8 = text => new TextEncoder().encode(text);
/** Little-endian words. @param {number[]} values */
const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
/** @param {ArrayLike<number>[]} parts */
const sizeOf = parts => parts.reduce((sum, part) => sum + part.length, 0);

/** @param {ArrayLike<number>[]} parts */
function join(parts) {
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
function encodePicture(image) {
  if (image.data?.BYTES_PER_ELEMENT === 1 && image.data.length === 4 * image.width * image.height)
    return png(image);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), letter => letter.charCodeAt(0));
}

/** A zip file with no compression. @param {Map<string, Uint8Array[]>} files */
function zip(files) {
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

/** @param {string} folder @returns {Write} */
function folderWriter(folder) {
  const fs = /** @type {any} */ (globalThis).process.getBuiltinModule("fs"), begun = new Set();
  fs.mkdirSync(folder, {recursive: true});
  return (file, bytes) => {
    fs.writeFileSync(`${folder}/${file}`, bytes, {flag: begun.has(file) ? "a" : "w"});
    begun.add(file);
  };
}

// ---- Models

/** @param {Matrix4} matrix @returns {number[]} position, rotation and scale, in ten numbers */
function split(matrix) {
  const pos = new Vector3(), rot = new Quaternion(), scale = new Vector3();
  if (matrix.determinant() === 0) // it has no rotation to find
    return [...pos.setFromMatrixPosition(matrix), ...rot, ...scale.setFromMatrixScale(matrix)];
  matrix.decompose(pos, rot, scale);
  return [...pos, ...rot.normalize(), ...scale];
}

/** @param {any} texture @returns {boolean} */
const isLoaded = texture => texture?.image?.width > 0;

class Glb {
  /** @param {(texture: Texture) => string | undefined} pictureFile */
  constructor(pictureFile) {
    this.pictureFile = pictureFile;
    /** @type {Json} */
    this.json = {asset: {version: "2.0"}, scenes: [{nodes: [0]}], nodes: [{mesh: 0}]};
    /** @type {Uint8Array[]} */
    this.data = [];
  }

  /** @param {string} list @param {Json} item @returns {number} */
  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  /** @param {Float32Array | Uint32Array | Uint16Array} values @param {number} width */
  accessor(values, width, more = {}) {
    const view = {buffer: 0, byteOffset: sizeOf(this.data), byteLength: values.byteLength};
    this.data.push(new Uint8Array(values.buffer));
    return this.add("accessors", {
      bufferView: this.add("bufferViews", view), count: values.length / width,
      type: width === 1 ? "SCALAR" : width === 16 ? "MAT4" : `VEC${width}`, ...more,
      componentType: values instanceof Float32Array ? 5126 : values instanceof Uint32Array ? 5125 : 5123});
  }

  /** @param {Texture | undefined} texture */
  texture(texture) {
    const uri = texture && this.pictureFile(texture);
    if (!texture || !uri) return undefined;
    // three's constants, from RepeatWrapping (1000) on, and its NearestFilter
    const [wrapS, wrapT] = [texture.wrapS, texture.wrapT].map(mode => [10497, 33071, 33648][mode - 1000]);
    const sampler = this.add("samplers", {wrapS, wrapT, magFilter: texture.magFilter === 1003 ? 9728 : 9729});
    return {index: this.add("textures", {source: this.add("images", {uri}), sampler})};
  }

  /** @param {any} material */
  material(material) {
    /** @type {Json} */
    const extensions = {};
    if (material.isMeshBasicMaterial) extensions.KHR_materials_unlit = {};
    if (material.isMeshLambertMaterial) extensions.KHR_materials_specular = {specularFactor: 0};
    if (material.emissive)
      extensions.KHR_materials_emissive_strength = {emissiveStrength: material.emissiveIntensity};
    this.json.extensionsUsed = [...new Set([...this.json.extensionsUsed ?? [], ...Object.keys(extensions)])];
    return this.add("materials", {
      pbrMetallicRoughness: {
        baseColorFactor: [...material.color ?? [1, 1, 1], material.opacity],
        baseColorTexture: this.texture(material.map),
        metallicRoughnessTexture: this.texture(material.metalnessMap ?? material.roughnessMap),
        metallicFactor: material.metalness ?? 0, roughnessFactor: material.roughness ?? 0.6},
      emissiveFactor: material.emissive?.toArray(), emissiveTexture: this.texture(material.emissiveMap),
      alphaMode: material.alphaTest > 0 ? "MASK" : material.transparent ? "BLEND" : "OPAQUE",
      alphaCutoff: material.alphaTest || undefined, doubleSided: material.side === 2, extensions,
      extras: material.blending === 2 ? {retake_blend: "add"} : undefined});
  }

  /** @param {import("three").BufferGeometry} geometry @param {any} material @param {boolean} skinned */
  attributes({attributes: given}, material, skinned) {
    const read = (/** @type {string} */ name, width = given[name].itemSize) =>
      Float32Array.from({length: given[name].count * width}, (_, i) => {
        const value = given[name].getComponent(Math.floor(i / width), i % width);
        return Number.isFinite(value) ? value : 0;
      });
    const positions = read("position", 3);
    const min = [...positions.subarray(0, 3)], max = [...min];
    positions.forEach((value, i) => {
      min[i % 3] = Math.min(min[i % 3], value);
      max[i % 3] = Math.max(max[i % 3], value);
    });
    /** @type {Json} */
    const found = {POSITION: this.accessor(positions, 3, {min, max})};
    if (given.normal && !material.flatShading)
      found.NORMAL = this.accessor(read("normal").map(part => material.side === 1 ? -part : part), 3);
    if (given.color && material.vertexColors)
      found.COLOR_0 = this.accessor(read("color"), given.color.itemSize);
    const map = material.map ?? material.emissiveMap ?? material.metalnessMap ?? material.roughnessMap;
    const set = `uv${map?.channel || ""}`;
    if (map && given[set]) {
      if (map.matrixAutoUpdate) map.updateMatrix();
      const uvs = read(set, 2), uv = new Vector2();
      for (let i = 0; i < uvs.length; i += 2) {
        uv.fromArray(uvs, i).applyMatrix3(map.matrix);
        uvs.set([uv.x, map.flipY ? 1 - uv.y : uv.y], i);
      }
      found.TEXCOORD_0 = this.accessor(uvs, 2);
    }
    if (skinned) {
      found.JOINTS_0 = this.accessor(Uint16Array.from(read("skinIndex")), 4);
      found.WEIGHTS_0 = this.accessor(read("skinWeight"), 4);
    }
    return found;
  }

  /** Every joint is a root, named by its number. @param {import("three").SkinnedMesh} mesh */
  skin({skeleton, bindMatrix}) {
    const binds = skeleton.boneInverses.map(inverse => inverse.clone().multiply(bindMatrix));
    const joints = binds.map((bind, i) => {
      const rest = split(bind.clone().invert());
      return this.add("nodes", {name: `${i}`, translation: rest.slice(0, 3),
                                rotation: rest.slice(3, 7), scale: rest.slice(7)});
    });
    const inverseBindMatrices = this.accessor(Float32Array.from(binds.flatMap(bind => bind.elements)), 16);
    this.json.nodes[0].skin = this.add("skins", {joints, inverseBindMatrices});
    this.json.scenes[0].nodes.push(...joints);
  }

  /** The file, or nothing if the mesh has no triangles to show. @param {Mesh} mesh */
  encode(mesh) {
    const {geometry, material: materials} = mesh, {index, drawRange} = geometry, primitives = [];
    const total = (index ?? geometry.attributes.position)?.count ?? 0, skin = skinOf(mesh);
    const groups = Array.isArray(materials) ? geometry.groups : [{start: 0, count: total, materialIndex: 0}];
    for (const group of groups) {
      const material = [materials].flat()[group.materialIndex ?? 0];
      const start = Math.max(group.start, drawRange.start);
      const count = Math.min(total, group.start + group.count, drawRange.start + drawRange.count) - start;
      if (!material?.visible || count < 3) continue;
      const indices = Uint32Array.from({length: count - count % 3}, (_, i) => index?.getX(start + i) ?? start + i);
      if (material.side === 1) indices.reverse(); // BackSide
      primitives.push({attributes: this.attributes(geometry, material, Boolean(skin)),
                       indices: this.accessor(indices, 1), material: this.material(material)});
    }
    if (!primitives.length) return undefined;
    this.add("meshes", {primitives});
    if (skin) this.skin(skin);
    const data = join(this.data);
    this.add("buffers", {byteLength: data.length});
    const json = JSON.stringify(this.json), text = utf8(json.padEnd(json.length + 3 & ~3));
    return join([utf8("glTF"), words(2, 28 + text.length + data.length, text.length), utf8("JSON"),
                 text, words(data.length), utf8("BIN\0"), data]);
  }
}

/** @param {any} mesh @returns {import("three").SkinnedMesh | undefined} */
const skinOf = mesh => mesh.skeleton?.bones.length && mesh.geometry.attributes.skinIndex ? mesh : undefined;

// ---- The log

const AT_REST = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
/** @type {[string, number, number][]} */
const POSE_FIELDS = [["pos", 0, 3], ["rot", 3, 7], ["scale", 7, 10]];

/** Whether a log can hold it. @param {number} value */
const isSane = value => Math.abs(value) <= 1e15;
/** @param {Color} color */
const hex = color => `#${color.getHexString()}`;
/** No name may be empty, or hold a NUL or half a surrogate pair. @param {string} name */
const tidy = name => String(name).replace(/[\0\p{Surrogate}]/gu, "\ufffd") || "unnamed";
/** @param {number[]} pose */
const isMirrored = pose => pose[7] * pose[8] * pose[9] < 0;

/**
 * An entity. `seen` and `written` are times, and it has no pose while it is gone.
 * @typedef {{name: string, pose?: number[], seen: number, written: number,
 *            children: Map<string | number, Track>}} Track
 */

/** @type {(name: string) => Track} */
const newTrack = name => ({name, seen: -1, written: -1, children: new Map()});

export class Recorder {
  #world = newTrack("");
  #previous = -1; // the time of the frame before
  #stopped = false;
  #cut = false;
  #lens = {camera: {}, text: "", written: -1};
  #focus = "{}";
  /** @type {Write} */ #write;
  /** @type {Camera | undefined} */ #shaken;
  /** @type {Json[]} */ #lines = [];
  /** @type {(() => void)[]} what waits for the next frame's time and names */ #calls = [];
  /** @type {Track[]} */ #placed = [];
  /** @type {WeakMap<Object3D, Track>} */ #tracks = new WeakMap();
  /** @type {Set<Object3D>} */ #teleports = new Set();
  /** @type {Map<string, number>} */ #names = new Map();
  /** @type {Map<string, number>} */ #inputs = new Map();
  /** @type {Map<string, string | undefined>} by what they were made from */ #assets = new Map();
  /** @type {Map<string, Uint8Array[]>} */ #files = new Map();

  /**
   * With neither `folder` (in Node) nor `write`, the files stay in memory for `zip`.
   * @param {import("three").Scene} scene @param {Camera} camera
   * @param {{subject?: Object3D, folder?: string, write?: Write, shake?: Partial<Shake>}} options
   */
  constructor(scene, camera, {subject, folder, write, shake} = {}) {
    this.scene = scene;
    this.camera = camera; // another camera is a cut
    /** @type {Object3D | null} */
    this.subject = subject ?? null;
    /** @type {Object3D | null} what the player is locked on to */
    this.target = null;
    this.shake = new Shake(shake);
    this.time = -1; // of the latest frame; the first is at 0
    this.#write = write ?? (folder ? folderWriter(folder) : (file, bytes) => {
      if (!this.#files.get(file)?.push(bytes)) this.#files.set(file, [bytes]);
    });
  }

  /** Records a frame, `seconds` of game time after the last. 0 is a pause. @param {number} seconds */
  update(seconds) {
    const first = this.time < 0, time = first ? 0 : this.time + seconds;
    if (!(time > this.time && isSane(time))) return;
    [this.#previous, this.time] = [this.time, time];
    const before = this.#placed.splice(0);
    if (!this.#stopped) {
      this.scene.updateMatrixWorld();
      this.scene.traverseVisible(object => this.#show(object));
      this.#recordCamera();
    }
    for (const call of this.#calls.splice(0)) call();
    for (const track of before.filter(({seen}) => seen < time)) {
      this.#lines.push({t: time, entity: track.name, gone: true});
      track.pose = undefined;
    }
    if (first) this.#lines.unshift(this.#header());
    this.#teleports.clear();
    this.#flush();
  }

  /** A stand-in for the camera, shaken as of the latest frame. It is the same object while the kind of camera is. */
  shaken() {
    if (this.#shaken?.type !== this.camera.type) this.#shaken = this.camera.clone().clear();
    const shaken = this.#shaken.copy(/** @type {any} */ (this.camera), false);
    const {pos, rot} = this.shake.apply(this.time, this.#view());
    shaken.matrixAutoUpdate = shaken.matrixWorldAutoUpdate = true;
    shaken.position.fromArray(pos);
    shaken.quaternion.fromArray(rot);
    shaken.updateMatrixWorld();
    return shaken;
  }

  /** @param {number} amount from 0 to 1 */
  trauma(amount) {
    if (amount > 0 && isSane(amount))
      this.#calls.push(() => {
        this.shake.hit(this.time, amount);
        this.#lines.push({t: this.time, trauma: amount});
      });
  }

  /**
   * A level is held, as a stick is. A delta is summed, as a mouse's motion is.
   * @param {string} name @param {number | boolean} amount @param {"level" | "delta"} kind
   */
  input(name, amount, kind = "level") {
    const input = tidy(name), value = Number(amount), last = this.#inputs.get(input);
    if (!isSane(value) || value === (kind === "delta" ? 0 : last)) return;
    if (last === undefined) this.#lines.push({input, kind});
    this.#inputs.set(input, value);
    this.#calls.push(() => this.#lines.push({t: this.time, input, value}));
  }

  /** @param {string} name @param {Object3D} [object] @param {number} [value] */
  event(name, object, value = NaN) {
    this.#calls.push(() => this.#lines.push({
      t: this.time, event: tidy(name), entity: this.#nameOf(object), value: isSane(value) ? value : undefined}));
  }

  /** Says that the object jumps to where the next frame finds it. @param {Object3D} object */
  teleport(object) {
    this.#teleports.add(object);
  }

  /** Says the same of the camera. */
  cut() {
    this.#cut = true;
  }

  /** Ends the log. The shake goes on working. */
  stop() {
    if (this.time >= 0) {
      for (const call of this.#calls.splice(0)) call();
      if (this.#lens.text) this.#lines.push({t: this.time, camera: "game"});
      this.#flush();
    }
    this.#stopped = true;
  }

  /** What has been recorded to memory, as a zip file. */
  zip() {
    return new Blob([zip(this.#files)], {type: "application/zip"});
  }

  #flush() {
    const text = this.#lines.splice(0).map(line => `${JSON.stringify(line)}\n`).join("");
    if (text && !this.#stopped) this.#write("replay.jsonl", utf8(text));
  }

  #header() {
    const {seed, tickRate, decay, exponent, frequency, noise, maxAngle, maxOffset} = this.shake;
    const {background, fog} = /** @type {any} */ (this.scene), ambient = new Color(0);
    /** @type {Json} */
    const header = {
      retake_log: 1, seed: seed >>> 0, tick_rate: tickRate, stage: false, subject: this.#nameOf(this.subject),
      shake: {decay, exponent, frequency, noise, max_angle: maxAngle, max_offset: maxOffset}};
    if (background?.isColor) header.background = hex(background);
    if (fog) header.fog = {color: hex(fog.color), start: fog.near ?? 0, end: fog.far ?? 2 / Math.max(fog.density, 1e-6)};
    // three divides every light by pi.
    this.scene.traverseVisible((/** @type {any} */ light) => {
      if (light.isAmbientLight || light.isHemisphereLight)
        header.ambient = hex(ambient.add(light.color.clone().multiplyScalar(light.intensity / Math.PI)));
      if (light.isDirectionalLight && light.intensity / Math.PI > (header.sun?.intensity ?? 0)) {
        const direction = light.getWorldPosition(new Vector3()).sub(light.target.getWorldPosition(new Vector3()));
        header.sun = {direction: [...direction], color: hex(light.color), intensity: light.intensity / Math.PI};
      }
    });
    return header;
  }

  /** @returns {View} */
  #view() {
    return {pos: [...this.camera.getWorldPosition(new Vector3())],
            rot: [...this.camera.getWorldQuaternion(new Quaternion()).normalize()]};
  }

  #recordCamera() {
    const {camera, time: t} = this, last = this.#lens, {pos, rot} = this.#view();
    const [fov, height] = "fov" in camera ? [clamp(camera.getEffectiveFOV(), 0.01, 179), 0]
                                          : [60, Math.abs(camera.top - camera.bottom) / camera.zoom];
    const state = {pos, rot, fov, ortho_height: height}, text = JSON.stringify(state);
    const cuts = last.text !== "" && (this.#cut || camera !== last.camera);
    if ((cuts || text !== last.text) && [...pos, ...rot, fov, height].every(isSane)) {
      if (last.text && last.written < this.#previous) this.#lines.push({t: this.#previous, camera: "game"});
      this.#lines.push({t, camera: "game", ...state, teleport: cuts || undefined});
      this.#lens = {camera, text, written: t};
    }
    this.#cut = false;
    const subject = this.#nameOf(this.subject), target = this.#nameOf(this.target);
    const focus = JSON.stringify({subject, target});
    if (focus !== this.#focus)
      this.#lines.push({t, camera: "game", subject: subject ?? null, target: target ?? null});
    this.#focus = focus;
  }

  /** An object that has left the scene keeps its last name. @param {Object3D | null} [object] */
  #nameOf(object) {
    return object ? (this.#follow(object) ?? this.#tracks.get(object))?.name || undefined : undefined;
  }

  /**
   * Places an object and its ancestors, once a frame.
   * @param {Object3D} object @returns {Track | undefined}
   */
  #follow(object) {
    const known = this.#tracks.get(object);
    if (known?.seen === this.time) return known;
    if (object === this.scene) return this.#world;
    const parent = object.parent ? this.#follow(object.parent) : undefined;
    if (!parent) return undefined;
    // A root takes in the scene's own transform.
    const isRoot = parent === this.#world, matrix = isRoot ? object.matrixWorld : object.matrix;
    const pose = object.matrixAutoUpdate && matrix.equals(object.matrix)
      ? [...object.position, ...object.quaternion.clone().normalize(), ...object.scale] : split(matrix);
    const track = this.#place(parent, object.id, object.name || object.type, {}, pose, this.#teleports.has(object));
    if (track) this.#tracks.set(object, track);
    return track;
  }

  /** What an object shows is a child of its entity, so that it can change. @param {any} object */
  #show(object) {
    const isLamp = object.isPointLight || object.isSpotLight;
    if (!(isLamp || object.isMesh) || object.isBatchedMesh || !object.layers.test(this.camera.layers)) return;
    const model = isLamp ? undefined : this.#model(object);
    const owner = (isLamp ? object.intensity > 0 : model) && this.#follow(object);
    if (!owner) return;
    if (isLamp) {
      const light = {color: hex(object.color), intensity: object.intensity / Math.PI, range: object.distance || undefined,
                     cone: object.angle && object.angle * 360 / Math.PI};
      const aim = new Matrix4(), origin = new Vector3();
      if (object.target)
        aim.lookAt(object.worldToLocal(object.target.getWorldPosition(new Vector3())), origin, object.up);
      this.#place(owner, "light", `${owner.name}/light`, {light}, split(aim));
    } else if (object.isInstancedMesh) {
      const matrix = new Matrix4(), tint = new Color();
      for (let i = 0; i < object.count; i++) {
        object.getMatrixAt(i, matrix);
        if (object.instanceColor) object.getColorAt(i, tint);
        const color = object.instanceColor ? hex(tint) : undefined;
        this.#place(owner, `${model}/${i}`, `${owner.name}/${i}`, {model, color}, split(matrix));
      }
    } else {
      const look = this.#place(owner, `${model}`, `${owner.name}/mesh`, {model}, AT_REST), skin = skinOf(object);
      skin?.skeleton.bones.forEach((bone, i) => look && this.#place(
        look, i, `${owner.name}/${bone.name || i}`, {joint: `${i}`},
        split(skin.bindMatrixInverse.clone().multiply(bone.matrixWorld))));
    }
  }

  /**
   * Declares an entity if it is new, and writes what has changed. A NaN hides it, as in three.
   * @param {Track} parent @param {string | number} key @param {string} name @param {Json} declaration
   * @param {number[]} pose
   */
  #place(parent, key, name, declaration, pose, teleports = false) {
    if (!pose.every(isSane)) return undefined;
    let track = parent.children.get(key);
    if (!track) {
      parent.children.set(key, track = newTrack(this.#unique(tidy(name))));
      this.#lines.push({entity: track.name, parent: parent.name || undefined, ...declaration});
    }
    const last = track.pose, entity = track.name;
    if (!last || pose.some((value, i) => value !== last[i])) {
      // Without this, it would glide here all the way from its last sample.
      if (last && track.written < this.#previous) this.#lines.push({t: this.#previous, entity});
      /** @type {Json} */
      const line = {t: this.time, entity};
      const known = last ?? (track.written < 0 && !declaration.joint ? AT_REST : []);
      for (const [field, from, to] of POSE_FIELDS) {
        const values = pose.slice(from, to);
        if (values.some((value, i) => value !== known[from + i]))
          line[field] = values.map(value => Number(value.toPrecision(9)));
      }
      if (last && (teleports || isMirrored(pose) !== isMirrored(last))) line.teleport = true;
      this.#lines.push(line);
      [track.pose, track.written] = [pose, this.time];
    }
    track.seen = this.time;
    this.#placed.push(track);
    return track;
  }

  /** @param {string} wanted */
  #unique(wanted) {
    let name = wanted, count = this.#names.get(wanted) ?? 1;
    while (this.#names.has(name)) name = `${wanted}~${++count}`;
    this.#names.set(name, 1).set(wanted, count);
    return name;
  }

  /** @param {string} key @param {string} ending @param {() => Uint8Array | undefined} encode */
  #asset(key, ending, encode) {
    if (!this.#assets.has(key)) {
      const bytes = encode(), file = `${this.#assets.size}.${ending}`;
      if (bytes) this.#write(file, bytes);
      this.#assets.set(key, bytes && file);
    }
    return this.#assets.get(key);
  }

  /** A texture that arrives late makes a new model. @param {Mesh} mesh */
  #model(mesh) {
    const looks = [mesh.material].flat().map(
      (/** @type {any} */ material) => material?.visible && [material.uuid, isLoaded(material.map) && material.map.id]);
    const key = `${mesh.geometry.id} ${looks} ${skinOf(mesh) ? mesh.id : ""}`;
    return this.#asset(key, "glb", () => new Glb(texture => this.#picture(texture)).encode(mesh));
  }

  /** @param {Texture} texture */
  #picture(texture) {
    return !isLoaded(texture) ? undefined : this.#asset(texture.source.uuid, "png", () => {
      try {
        return encodePicture(texture.image);
      } catch (error) {
        console.warn(`Retake: the texture "${texture.name}" cannot be read, and is left out: ${error}`);
        return undefined;
      }
    });
  }
}
