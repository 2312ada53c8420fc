// Records a three.js scene for Retake: a log, and a .glb for each mesh. See docs/engines.md.
//
//     const recorder = new Recorder(scene, camera, {subject: hero});
//     recorder.update(seconds); // each frame, once everything has moved
//     renderer.render(scene, recorder.shaken());
import {Color, Matrix4, Quaternion, Vector3} from "three";
import {zipSync} from "three/addons/libs/fflate.module.js";
import {encodePng, join, utf8} from "./bytes.js";
import {Glb, isDrawn, isLoaded, skinOf, decompose} from "./glb.js";
import {clamp, Shake} from "./shake.js";

/** @typedef {import("three").Object3D} Object3D */
/** @typedef {import("three").Mesh} Mesh */
/** @typedef {import("three").Texture} Texture */
/** @typedef {import("three").PerspectiveCamera | import("three").OrthographicCamera} Camera */
/** @typedef {import("./shake.js").View} View */
/** @typedef {Record<string, any>} Json */
/** @typedef {(file: string, bytes: Uint8Array) => void} Write appends to a file */

const MAX_MAGNITUDE = 1e15; // of any number in a log
const MAX_LOOKS = 100; // of one lamp, material or instance
const IDENTITY_POSE = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
/** @type {[string, number, number][]} */
const POSE_FIELDS = [["pos", 0, 3], ["rot", 3, 7], ["scale", 7, 10]];

/** Whether a log can hold the number. @param {number} value */
const fitsLog = value => Math.abs(value) <= MAX_MAGNITUDE;
/** @param {Color} color */
const hex = color => `#${color.getHexString()}`;
/** No name may be empty, or hold a NUL or half a surrogate pair. @param {string} name */
const sanitizeName = name => String(name).replace(/[\0\p{Surrogate}]/gu, "\ufffd") || "unnamed";
/** @param {number[]} pose */
const isMirrored = pose => pose[7] * pose[8] * pose[9] < 0;
/** @param {Color} color */
const inSrgb = color => color.clone().convertLinearToSRGB().toArray();
/** In steps of 1/16. 0 and 1 are steps of their own, so that a fade ends exactly. @param {number} fraction */
const quantizeFraction = fraction => fraction > 0.001 ? Math.floor(Math.min(fraction + 0.001, 1) * 16) : -1;
/** In quarter stops. @param {number} amount */
const quantizeMagnitude = amount => amount > 0.001 ? Math.round(4 * Math.log2(amount)) : -99;

/**
 * An entity of the log, with the times of its last update and its last line. It has no pose while it is gone.
 * @typedef {{name: string, pose?: number[], updatedTime: number, writtenTime: number,
 *            children: Map<string | number, Track>}} Track
 */

/** @type {(name: string) => Track} */
const newTrack = name => ({name, updatedTime: -1, writtenTime: -1, children: new Map()});

export class Recorder {
  #world = newTrack("");
  #previousTime = -1;
  #stopped = false;
  #isCutPending = false;
  #pendingTrauma = 0;
  #lastCamera = {camera: {}, text: "", writtenTime: -1};
  #lastFocus = "{}";
  /** @type {Write} */ #write;
  /** @type {Camera | undefined} */ #shakenCamera;
  /** @type {Json | undefined} the header, once it is written */ #writtenHeader;
  /** @type {Json[]} */ #pendingLines = [];
  /** @type {(() => void)[]} calls that need the next frame's time and names */ #deferredCalls = [];
  /** @type {Track[]} */ #updatedTracks = [];
  /** @type {WeakMap<Object3D, Track>} */ #tracks = new WeakMap();
  /** @type {Set<Object3D>} */ #teleports = new Set();
  /** @type {Set<string>} */ #warnings = new Set();
  /** @type {Map<string, number>} */ #nameCounts = new Map();
  /** @type {Map<string, number>} */ #lastInputs = new Map();
  /** @type {Map<string, {values: number[], currentKey: string, keys: Set<string>}>} */ #looks = new Map();
  /** @type {Map<string, string | undefined>} file names, by what they were made from */ #assets = new Map();
  /** @type {Map<string, Uint8Array[]>} */ #files = new Map();

  /**
   * Without `write`, the files stay in memory for `zip`.
   * @param {import("three").Scene} scene @param {Camera} camera
   * @param {{subject?: Object3D, write?: Write, shake?: Partial<Shake>}} options
   */
  constructor(scene, camera, {subject, write, shake} = {}) {
    if (!scene?.isObject3D || !camera?.isCamera) throw new TypeError("Retake: a Recorder takes a scene, then a camera");
    this.scene = scene;
    this.camera = camera; // another camera is a cut
    /** @type {Object3D | null} */
    this.subject = subject ?? null;
    /** @type {Object3D | null} what the player is locked on to */
    this.target = null;
    this.shake = new Shake(shake);
    this.time = -1; // of the latest frame; the first is at 0
    this.#write = write ?? ((file, bytes) => {
      if (!this.#files.has(file)) this.#files.set(file, []);
      this.#files.get(file)?.push(bytes);
    });
  }

  /** Records a frame, `seconds` of game time after the last. 0 is a pause. @param {number} seconds */
  update(seconds) {
    const first = this.time < 0, time = first ? 0 : this.time + seconds;
    if (!this.#checkNumber("a frame's seconds", seconds, 0) || time === this.time) return;
    this.#previousTime = this.time;
    this.time = time;
    if (this.#pendingTrauma) {
      this.shake.hit(time, this.#pendingTrauma);
      this.#pendingLines.push({t: time, trauma: this.#pendingTrauma});
    }
    this.#pendingTrauma = 0;
    const before = this.#updatedTracks.splice(0);
    if (!this.#stopped) {
      this.scene.updateMatrixWorld();
      this.scene.traverseVisible(object => this.#recordAppearance(object));
      if (/** @type {any} */ (this.scene.background)?.isColor) this.#warnIfNotInHeader("background");
      if (this.scene.fog) this.#warnIfNotInHeader("fog");
      this.#recordCamera();
    }
    for (const call of this.#deferredCalls.splice(0)) call();
    for (const track of before.filter(({updatedTime}) => updatedTime < time)) {
      this.#pendingLines.push({t: time, entity: track.name, gone: true});
      track.pose = undefined;
    }
    if (first) {
      this.#writtenHeader = this.#header();
      this.#pendingLines.unshift(this.#writtenHeader);
    }
    this.#teleports.clear();
    this.#flush();
  }

  /** A copy of the camera, shaken as of the latest frame. It is the same object while the kind of camera is. */
  shaken() {
    const camera = /** @type {any} */ (this.camera);
    // Cloning would also copy what the camera carries.
    if (this.#shakenCamera?.type !== camera.type) this.#shakenCamera = new camera.constructor();
    const shaken = /** @type {Camera} */ (this.#shakenCamera).copy(camera, false);
    const {pos, rot} = this.shake.apply(this.time, this.#cameraPose());
    shaken.matrixAutoUpdate = shaken.matrixWorldAutoUpdate = true;
    shaken.position.fromArray(pos);
    shaken.quaternion.fromArray(rot);
    shaken.updateMatrixWorld();
    return shaken;
  }

  /** @param {number} amount from 0 to 1 */
  trauma(amount) {
    if (this.#checkNumber("trauma", amount, 0)) this.#pendingTrauma = Math.min(this.#pendingTrauma + amount, 1);
  }

  /**
   * A level is held, as a stick is. A delta is summed, as a mouse's motion is.
   * @param {string} name @param {number | boolean} amount @param {"level" | "delta" | boolean} kind true is a delta
   */
  input(name, amount, kind = "level") {
    const input = sanitizeName(name), value = Number(amount), last = this.#lastInputs.get(input);
    const isDelta = kind === "delta" || kind === true;
    if (kind && !isDelta && kind !== "level") this.#warn(`the input "${input}" must be a "level" or a "delta", and is taken for a level`);
    if (!this.#checkNumber(`the input "${input}"`, value, -MAX_MAGNITUDE) || value === (isDelta ? 0 : last)) return;
    if (last === undefined) this.#pendingLines.push({input, kind: isDelta ? "delta" : "level"});
    this.#lastInputs.set(input, value);
    this.#deferredCalls.push(() => this.#pendingLines.push({t: this.time, input, value}));
  }

  /** @param {string} name @param {Object3D} [object] @param {number} [value] */
  event(name, object, value = NaN) {
    this.#deferredCalls.push(() => this.#pendingLines.push({
      t: this.time, event: sanitizeName(name), entity: this.#nameOf(object), value: fitsLog(value) ? value : undefined}));
  }

  /** Says that the object jumps to where the next frame finds it. @param {Object3D} object */
  teleport(object) {
    this.#teleports.add(object);
  }

  /** Says that the camera jumps to where the next frame finds it. */
  cut() {
    this.#isCutPending = true;
  }

  /** Ends the log. The shake goes on working. */
  stop() {
    if (this.time >= 0) {
      for (const call of this.#deferredCalls.splice(0)) call();
      if (this.#lastCamera.text) this.#pendingLines.push({t: this.time, camera: "game"});
      this.#flush();
    }
    this.#stopped = true;
  }

  /** What has been recorded to memory, as a zip file. */
  zip() {
    const files = Object.fromEntries([...this.#files].map(([file, parts]) => [file, join(parts)]));
    return new Blob([zipSync(files).slice()], {type: "application/zip"});
  }

  /** A game must not stop for its recorder, nor have its console flooded. @param {string} text */
  #warn(text) {
    if (!this.#warnings.has(text)) console.warn(`Retake: ${text}`);
    this.#warnings.add(text);
  }

  /** @param {string} what @param {number} value @param {number} low */
  #checkNumber(what, value, low) {
    const isValid = Number.isFinite(value) && value >= low && value <= MAX_MAGNITUDE;
    if (!isValid) this.#warn(`${what} must be a finite number${low ? "" : " from 0 up"}, and is left out`);
    return isValid;
  }

  /** @param {string} file @param {Uint8Array} bytes */
  #save(file, bytes) {
    try {
      if (!this.#stopped) this.#write(file, bytes);
    } catch (error) {
      this.#warn(`cannot write ${file}, so recording stops: ${error}`);
      this.#stopped = true;
    }
  }

  #flush() {
    const text = this.#pendingLines.splice(0).map(line => `${JSON.stringify(line)}\n`).join("");
    if (text) this.#save("replay.jsonl", utf8(text));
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

  /** Call it when the scene has the thing that this key of the header describes. @param {string} key */
  #warnIfNotInHeader(key) {
    if (this.#writtenHeader && !this.#writtenHeader[key])
      this.#warn(`"${key}" came after the first frame, and is left out: start recording once the scene has loaded`);
  }

  /** @returns {View} */
  #cameraPose() {
    return {pos: [...this.camera.getWorldPosition(new Vector3())],
            rot: [...this.camera.getWorldQuaternion(new Quaternion()).normalize()]};
  }

  #recordCamera() {
    const {camera, time: t} = this, last = this.#lastCamera, {pos, rot} = this.#cameraPose();
    const [fov, height] = "fov" in camera ? [clamp(camera.getEffectiveFOV(), 0.01, 179), 0]
                                          : [60, Math.abs(camera.top - camera.bottom) / camera.zoom];
    const state = {pos, rot, fov, ortho_height: height}, text = JSON.stringify(state);
    const isCut = last.text !== "" && (this.#isCutPending || camera !== last.camera);
    const isShaking = this.shake.trauma(t) > 0;
    if ((isCut || isShaking || text !== last.text) && [...pos, ...rot, fov, height].every(fitsLog)) {
      if (last.text && last.writtenTime < this.#previousTime)
        this.#pendingLines.push({t: this.#previousTime, camera: "game"});
      this.#pendingLines.push({t, camera: "game", ...state, teleport: isCut || undefined});
      // What the player saw, for `retake verify` to compare with.
      if (isShaking) this.#pendingLines.push({t, camera: "game", ...state, ...this.shake.apply(t, state), shaken: true});
      this.#lastCamera = {camera, text, writtenTime: t};
    }
    this.#isCutPending = false;
    const subject = this.#nameOf(this.subject), target = this.#nameOf(this.target);
    const focus = JSON.stringify({subject, target});
    if (focus !== this.#lastFocus)
      this.#pendingLines.push({t, camera: "game", subject: subject ?? null, target: target ?? null});
    this.#lastFocus = focus;
  }

  /** An object that has left the scene keeps its last name. @param {Object3D | null} [object] */
  #nameOf(object) {
    return object ? (this.#recordTransform(object) ?? this.#tracks.get(object))?.name || undefined : undefined;
  }

  /**
   * Records the transform of an object and its ancestors, once a frame.
   * @param {Object3D} object @returns {Track | undefined}
   */
  #recordTransform(object) {
    const existing = this.#tracks.get(object);
    if (existing?.updatedTime === this.time) return existing;
    if (object === this.scene) return this.#world;
    const parent = object.parent ? this.#recordTransform(object.parent) : undefined;
    if (!parent) return undefined;
    // A root takes in the scene's own transform.
    const isRoot = parent === this.#world, matrix = isRoot ? object.matrixWorld : object.matrix;
    const pose = object.matrixAutoUpdate && matrix.equals(object.matrix)
      ? [...object.position, ...object.quaternion.clone().normalize(), ...object.scale] : decompose(matrix);
    const track = this.#updateEntity(parent, object.id, object.name || object.type, {}, pose, this.#teleports.has(object));
    if (track) this.#tracks.set(object, track);
    return track;
  }

  /** Records an object's mesh or light as a child of its entity, so that it can be replaced. @param {any} object */
  #recordAppearance(object) {
    if (object.isDirectionalLight && object.intensity > 0) this.#warnIfNotInHeader("sun");
    if (object.isAmbientLight || object.isHemisphereLight) this.#warnIfNotInHeader("ambient");
    const isLight = object.isPointLight || object.isSpotLight;
    const isLine = object.isLineSegments2 || object.isWireframe; // meshes that only their shader gives a shape
    if (!(isLight || object.isMesh) || isLine || !object.layers.test(this.camera.layers)) return;
    if (object.isBatchedMesh) return this.#warn("a BatchedMesh cannot be recorded, and is left out");
    const model = isLight ? undefined : this.#modelFile(object);
    const owner = (isLight ? object.intensity > 0 : model) && this.#recordTransform(object);
    if (!owner) return;
    if (isLight) {
      const light = {color: hex(object.color), intensity: object.intensity / Math.PI, range: object.distance || undefined,
                     cone: object.isSpotLight ? clamp(object.angle * 360 / Math.PI, 0.01, 180) : undefined};
      const look = this.#lookKey(`${object.id}`, [object.color], [light.intensity, light.range, light.cone]);
      const aim = new Matrix4(), origin = new Vector3();
      if (object.target)
        aim.lookAt(object.worldToLocal(object.target.getWorldPosition(new Vector3())), origin, object.up);
      this.#updateEntity(owner, `light ${look}`, `${owner.name}/light`, {light}, decompose(aim));
    } else if (object.isInstancedMesh) {
      const matrix = new Matrix4(), tint = new Color();
      for (let i = 0; i < object.count; i++) {
        object.getMatrixAt(i, matrix);
        if (object.instanceColor) object.getColorAt(i, tint);
        const color = object.instanceColor ? hex(tint) : undefined;
        const look = color && this.#lookKey(`${object.id}/${i}`, [tint], []);
        this.#updateEntity(owner, `${model}/${i} ${look}`, `${owner.name}/${i}`, {model, color}, decompose(matrix));
      }
    } else {
      const meshTrack = this.#updateEntity(owner, `${model}`, `${owner.name}/mesh`, {model}, IDENTITY_POSE);
      const skin = skinOf(object);
      skin?.skeleton.bones.forEach((bone, i) => meshTrack && this.#updateEntity(
        meshTrack, i, `${owner.name}/${bone.name || i}`, {joint: `${i}`},
        decompose(skin.bindMatrixInverse.clone().multiply(bone.matrixWorld))));
    }
  }

  /**
   * A look is one set of colours and intensities. A log cannot change those, so each look needs its own entity.
   * This gives a key for the look, quantized so that a fade has few looks.
   * @param {string} ownerKey @param {Color[]} colors @param {number[]} magnitudes
   */
  #lookKey(ownerKey, colors, magnitudes, opacity = 1) {
    const values = [opacity, ...magnitudes];
    for (const {r, g, b} of colors) values.push(r, g, b);
    let looks = this.#looks.get(ownerKey);
    if (!looks) {
      looks = {values: [], currentKey: "", keys: new Set()};
      this.#looks.set(ownerKey, looks);
    }
    if (looks.values.length && looks.values.every((value, i) => value === values[i])) return looks.currentKey;
    looks.values = values;
    const key = `${[opacity, ...colors.flatMap(inSrgb)].map(quantizeFraction)} ${magnitudes.map(quantizeMagnitude)}`;
    if (looks.keys.size < MAX_LOOKS) looks.keys.add(key);
    if (looks.keys.has(key)) looks.currentKey = key;
    else this.#warn(`a lamp or colour has had ${MAX_LOOKS} looks, and its new ones are left out`);
    return looks.currentKey;
  }

  /**
   * Declares an entity if it is new, and writes what has changed. A NaN hides it, as in three.
   * @param {Track} parent @param {string | number} key @param {string} name @param {Json} declaration
   * @param {number[]} pose
   */
  #updateEntity(parent, key, name, declaration, pose, isTeleport = false) {
    if (!pose.every(fitsLog)) {
      this.#warn(`the pose of "${name}" is not finite, so it is hidden`);
      return undefined;
    }
    let track = parent.children.get(key);
    if (!track) {
      track = newTrack(this.#uniqueName(sanitizeName(name)));
      parent.children.set(key, track);
      this.#pendingLines.push({entity: track.name, parent: parent.name || undefined, ...declaration});
    }
    const last = track.pose, entity = track.name;
    if (!last || pose.some((value, i) => value !== last[i])) {
      // Repeat the old pose, or playback would interpolate from the last sample through the time at rest.
      if (last && track.writtenTime < this.#previousTime) this.#pendingLines.push({t: this.#previousTime, entity});
      /** @type {Json} */
      const line = {t: this.time, entity};
      const writtenPose = last ?? (track.writtenTime < 0 && !declaration.joint ? IDENTITY_POSE : []);
      for (const [field, from, to] of POSE_FIELDS) {
        const values = pose.slice(from, to);
        if (values.some((value, i) => value !== writtenPose[from + i]))
          line[field] = values.map(value => Number(value.toPrecision(9)));
      }
      if (last && (isTeleport || isMirrored(pose) !== isMirrored(last))) line.teleport = true;
      this.#pendingLines.push(line);
      track.pose = pose;
      track.writtenTime = this.time;
    }
    track.updatedTime = this.time;
    this.#updatedTracks.push(track);
    return track;
  }

  /** @param {string} baseName */
  #uniqueName(baseName) {
    let name = baseName, count = this.#nameCounts.get(baseName) ?? 1;
    while (this.#nameCounts.has(name)) name = `${baseName}~${++count}`;
    this.#nameCounts.set(name, 1).set(baseName, count);
    return name;
  }

  /** @param {string} key @param {string} suffix @param {() => Uint8Array | undefined} encode */
  #assetFile(key, suffix, encode) {
    if (!this.#assets.has(key)) {
      const bytes = encode(), file = `${this.#assets.size}.${suffix}`;
      if (bytes) this.#save(file, bytes);
      this.#assets.set(key, bytes && file);
    }
    return this.#assets.get(key);
  }

  /** A change of colour, or a texture that arrives late, makes a new model. @param {Mesh} mesh */
  #modelFile(mesh) {
    const looks = [mesh.material].flat().map((/** @type {any} */ material) => {
      if (!isDrawn(material)) return "";
      const {uuid, map, color, opacity, emissive, emissiveIntensity} = material;
      const look = this.#lookKey(uuid, [color, emissive].filter(part => part?.isColor), [emissiveIntensity], opacity);
      return [uuid, isLoaded(map) && map.id, look];
    });
    const key = `${mesh.geometry.id} ${looks} ${skinOf(mesh) ? mesh.id : ""}`;
    return this.#assetFile(key, "glb", () => new Glb(texture => this.#imageFile(texture)).encode(mesh));
  }

  /** @param {Texture} texture */
  #imageFile(texture) {
    return !isLoaded(texture) ? undefined : this.#assetFile(texture.source.uuid, "png", () => {
      try {
        return encodePng(texture.image);
      } catch (error) {
        this.#warn(`the texture "${texture.name}" cannot be read, and is left out: ${error}`);
        return undefined;
      }
    });
  }
}
