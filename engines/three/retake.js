// Records a three.js scene for Retake: a log, and a .glb for each mesh. See docs/engines.md.
//
//     const recorder = new Recorder(scene, camera, {subject: hero});
//     recorder.update(seconds); // each frame, once everything has moved
//     renderer.render(scene, recorder.shaken());
import {Color, Matrix4, Quaternion, Vector3} from "three";
import {zipSync} from "three/addons/libs/fflate.module.js";
import {encodePicture, join, utf8} from "./bytes.js";
import {Glb, isDrawn, isLoaded, skinOf, split} from "./glb.js";
import {clamp, Shake} from "./shake.js";

/** @typedef {import("three").Object3D} Object3D */
/** @typedef {import("three").Mesh} Mesh */
/** @typedef {import("three").Texture} Texture */
/** @typedef {import("three").PerspectiveCamera | import("three").OrthographicCamera} Camera */
/** @typedef {import("./shake.js").View} View */
/** @typedef {Record<string, any>} Json */
/** @typedef {(file: string, bytes: Uint8Array) => void} Write appends to a file */

const LIMIT = 1e15; // of any number in a log
const MOST_LOOKS = 100; // of one lamp, material or instance
const AT_REST = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
/** @type {[string, number, number][]} */
const POSE_FIELDS = [["pos", 0, 3], ["rot", 3, 7], ["scale", 7, 10]];

/** Whether a log can hold it. @param {number} value */
const isSane = value => Math.abs(value) <= LIMIT;
/** @param {Color} color */
const hex = color => `#${color.getHexString()}`;
/** No name may be empty, or hold a NUL or half a surrogate pair. @param {string} name */
const tidy = name => String(name).replace(/[\0\p{Surrogate}]/gu, "\ufffd") || "unnamed";
/** @param {number[]} pose */
const isMirrored = pose => pose[7] * pose[8] * pose[9] < 0;
/** @param {Color} color */
const inSrgb = color => color.clone().convertLinearToSRGB().toArray();
/** Sixteenths. 0 and 1 are steps of their own, so that a fade ends exactly. @param {number} share */
const shareStep = share => share > 0.001 ? Math.floor(Math.min(share + 0.001, 1) * 16) : -1;
/** Quarter stops. @param {number} amount */
const amountStep = amount => amount > 0.001 ? Math.round(4 * Math.log2(amount)) : -99;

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
  #hit = 0; // trauma that waits for the next frame
  #lens = {camera: {}, text: "", written: -1};
  #focus = "{}";
  /** @type {Write} */ #write;
  /** @type {Camera | undefined} */ #shaken;
  /** @type {Json | undefined} the header, once it is written */ #scenery;
  /** @type {Json[]} */ #lines = [];
  /** @type {(() => void)[]} what waits for the next frame's time and names */ #calls = [];
  /** @type {Track[]} */ #placed = [];
  /** @type {WeakMap<Object3D, Track>} */ #tracks = new WeakMap();
  /** @type {Set<Object3D>} */ #teleports = new Set();
  /** @type {Set<string>} */ #warnings = new Set();
  /** @type {Map<string, number>} */ #names = new Map();
  /** @type {Map<string, number>} */ #inputs = new Map();
  /** @type {Map<string, {given: number[], now: string, known: Set<string>}>} */ #looks = new Map();
  /** @type {Map<string, string | undefined>} by what they were made from */ #assets = new Map();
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
      if (!this.#files.get(file)?.push(bytes)) this.#files.set(file, [bytes]);
    });
  }

  /** Records a frame, `seconds` of game time after the last. 0 is a pause. @param {number} seconds */
  update(seconds) {
    const first = this.time < 0, time = first ? 0 : this.time + seconds;
    if (!this.#accepts("a frame's seconds", seconds, 0) || time === this.time) return;
    [this.#previous, this.time] = [this.time, time];
    if (this.#hit) {
      this.shake.hit(time, this.#hit);
      this.#lines.push({t: time, trauma: this.#hit});
    }
    this.#hit = 0;
    const before = this.#placed.splice(0);
    if (!this.#stopped) {
      this.scene.updateMatrixWorld();
      this.scene.traverseVisible(object => this.#show(object));
      if (/** @type {any} */ (this.scene.background)?.isColor) this.#expect("background");
      if (this.scene.fog) this.#expect("fog");
      this.#recordCamera();
    }
    for (const call of this.#calls.splice(0)) call();
    for (const track of before.filter(({seen}) => seen < time)) {
      this.#lines.push({t: time, entity: track.name, gone: true});
      track.pose = undefined;
    }
    if (first) this.#lines.unshift(this.#scenery = this.#header());
    this.#teleports.clear();
    this.#flush();
  }

  /** A stand-in for the camera, shaken as of the latest frame. It is the same object while the kind of camera is. */
  shaken() {
    const camera = /** @type {any} */ (this.camera);
    // Cloning would also copy what the camera carries.
    if (this.#shaken?.type !== camera.type) this.#shaken = new camera.constructor();
    const shaken = /** @type {Camera} */ (this.#shaken).copy(camera, false);
    const {pos, rot} = this.shake.apply(this.time, this.#view());
    shaken.matrixAutoUpdate = shaken.matrixWorldAutoUpdate = true;
    shaken.position.fromArray(pos);
    shaken.quaternion.fromArray(rot);
    shaken.updateMatrixWorld();
    return shaken;
  }

  /** @param {number} amount from 0 to 1 */
  trauma(amount) {
    if (this.#accepts("trauma", amount, 0)) this.#hit = Math.min(this.#hit + amount, 1);
  }

  /**
   * A level is held, as a stick is. A delta is summed, as a mouse's motion is.
   * @param {string} name @param {number | boolean} amount @param {"level" | "delta" | boolean} kind true is a delta
   */
  input(name, amount, kind = "level") {
    const input = tidy(name), value = Number(amount), last = this.#inputs.get(input);
    const isDelta = kind === "delta" || kind === true;
    if (kind && !isDelta && kind !== "level") this.#warn(`the input "${input}" must be a "level" or a "delta", and is taken for a level`);
    if (!this.#accepts(`the input "${input}"`, value, -LIMIT) || value === (isDelta ? 0 : last)) return;
    if (last === undefined) this.#lines.push({input, kind: isDelta ? "delta" : "level"});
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
    const files = Object.fromEntries([...this.#files].map(([file, parts]) => [file, join(parts)]));
    return new Blob([zipSync(files).slice()], {type: "application/zip"});
  }

  /** A game must not stop for its recorder, nor have its console flooded. @param {string} text */
  #warn(text) {
    if (!this.#warnings.has(text)) console.warn(`Retake: ${text}`);
    this.#warnings.add(text);
  }

  /** @param {string} what @param {number} value @param {number} low */
  #accepts(what, value, low) {
    const isFine = Number.isFinite(value) && value >= low && value <= LIMIT;
    if (!isFine) this.#warn(`${what} must be a finite number${low ? "" : " from 0 up"}, and is left out`);
    return isFine;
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
    const text = this.#lines.splice(0).map(line => `${JSON.stringify(line)}\n`).join("");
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

  /** The scene has what this key of the header is for. @param {string} key */
  #expect(key) {
    if (this.#scenery && !this.#scenery[key])
      this.#warn(`"${key}" came after the first frame, and is left out: start recording once the scene has loaded`);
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
    const shakes = this.shake.trauma(t) > 0;
    if ((cuts || shakes || text !== last.text) && [...pos, ...rot, fov, height].every(isSane)) {
      if (last.text && last.written < this.#previous) this.#lines.push({t: this.#previous, camera: "game"});
      this.#lines.push({t, camera: "game", ...state, teleport: cuts || undefined});
      // What the player saw, for `retake verify` to compare with.
      if (shakes) this.#lines.push({t, camera: "game", ...state, ...this.shake.apply(t, state), shaken: true});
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
    if (object.isDirectionalLight && object.intensity > 0) this.#expect("sun");
    if (object.isAmbientLight || object.isHemisphereLight) this.#expect("ambient");
    const isLamp = object.isPointLight || object.isSpotLight;
    const isLine = object.isLineSegments2 || object.isWireframe; // meshes that only their shader gives a shape
    if (!(isLamp || object.isMesh) || isLine || !object.layers.test(this.camera.layers)) return;
    if (object.isBatchedMesh) return this.#warn("a BatchedMesh cannot be recorded, and is left out");
    const model = isLamp ? undefined : this.#model(object);
    const owner = (isLamp ? object.intensity > 0 : model) && this.#follow(object);
    if (!owner) return;
    if (isLamp) {
      const light = {color: hex(object.color), intensity: object.intensity / Math.PI, range: object.distance || undefined,
                     cone: object.isSpotLight ? clamp(object.angle * 360 / Math.PI, 0.01, 180) : undefined};
      const look = this.#look(`${object.id}`, [object.color], [light.intensity, light.range, light.cone]);
      const aim = new Matrix4(), origin = new Vector3();
      if (object.target)
        aim.lookAt(object.worldToLocal(object.target.getWorldPosition(new Vector3())), origin, object.up);
      this.#place(owner, `light ${look}`, `${owner.name}/light`, {light}, split(aim));
    } else if (object.isInstancedMesh) {
      const matrix = new Matrix4(), tint = new Color();
      for (let i = 0; i < object.count; i++) {
        object.getMatrixAt(i, matrix);
        if (object.instanceColor) object.getColorAt(i, tint);
        const color = object.instanceColor ? hex(tint) : undefined;
        const look = color && this.#look(`${object.id}/${i}`, [tint], []);
        this.#place(owner, `${model}/${i} ${look}`, `${owner.name}/${i}`, {model, color}, split(matrix));
      }
    } else {
      const look = this.#place(owner, `${model}`, `${owner.name}/mesh`, {model}, AT_REST), skin = skinOf(object);
      skin?.skeleton.bones.forEach((bone, i) => look && this.#place(
        look, i, `${owner.name}/${bone.name || i}`, {joint: `${i}`},
        split(skin.bindMatrixInverse.clone().multiply(bone.matrixWorld))));
    }
  }

  /**
   * Declarations and models are fixed, so each look needs its own. This names the look, coarsely, so that
   * a fade has few.
   * @param {string} holder @param {Color[]} colors @param {number[]} amounts
   */
  #look(holder, colors, amounts, opacity = 1) {
    const given = [opacity, ...amounts];
    for (const {r, g, b} of colors) given.push(r, g, b);
    let looks = this.#looks.get(holder);
    if (!looks) this.#looks.set(holder, looks = {given: [], now: "", known: new Set()});
    if (looks.given.length && looks.given.every((value, i) => value === given[i])) return looks.now;
    looks.given = given;
    const wanted = `${[opacity, ...colors.flatMap(inSrgb)].map(shareStep)} ${amounts.map(amountStep)}`;
    if (looks.known.size < MOST_LOOKS) looks.known.add(wanted);
    if (looks.known.has(wanted)) looks.now = wanted;
    else this.#warn(`a lamp or colour has had ${MOST_LOOKS} looks, and its new ones are left out`);
    return looks.now;
  }

  /**
   * Declares an entity if it is new, and writes what has changed. A NaN hides it, as in three.
   * @param {Track} parent @param {string | number} key @param {string} name @param {Json} declaration
   * @param {number[]} pose
   */
  #place(parent, key, name, declaration, pose, teleports = false) {
    if (!pose.every(isSane)) {
      this.#warn(`the pose of "${name}" is not finite, so it is hidden`);
      return undefined;
    }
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
      if (bytes) this.#save(file, bytes);
      this.#assets.set(key, bytes && file);
    }
    return this.#assets.get(key);
  }

  /** A change of colour, or a texture that arrives late, makes a new model. @param {Mesh} mesh */
  #model(mesh) {
    const looks = [mesh.material].flat().map((/** @type {any} */ material) => {
      if (!isDrawn(material)) return "";
      const {uuid, map, color, opacity, emissive, emissiveIntensity} = material;
      const look = this.#look(uuid, [color, emissive].filter(part => part?.isColor), [emissiveIntensity], opacity);
      return [uuid, isLoaded(map) && map.id, look];
    });
    const key = `${mesh.geometry.id} ${looks} ${skinOf(mesh) ? mesh.id : ""}`;
    return this.#asset(key, "glb", () => new Glb(texture => this.#picture(texture)).encode(mesh));
  }

  /** @param {Texture} texture */
  #picture(texture) {
    return !isLoaded(texture) ? undefined : this.#asset(texture.source.uuid, "png", () => {
      try {
        return encodePicture(texture.image);
      } catch (error) {
        this.#warn(`the texture "${texture.name}" cannot be read, and is left out: ${error}`);
        return undefined;
      }
    });
  }
}
