// The shake, as docs/shake.md defines it. The order of every operation matters. Needs no engine.

/** @typedef {{pos: number[], rot: number[]}} View a position, and a quaternion [x, y, z, w] */

const LN2 = 0.6931471805599453;
const PHASES = [0.125, 0.4375, 0.75, 0.3125, 0.625, 0.9375];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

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

/** The sine; with `quartersAhead` 1, the cosine. @param {number} degrees */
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
  #lastHit = {time: 0, level: 0}; // just after the latest hit

  /** @param {Partial<Shake>} settings */
  constructor(settings = {}) {
    this.seed = 0;
    this.decay = 1;
    this.exponent = 2;
    this.frequency = 15;
    /** @type {"perlin" | "random" | "sign"} */
    this.noise = "perlin";
    this.tickRate = 60;
    this.maxAngle = [3, 3, 5]; // yaw, pitch and roll, in degrees
    this.maxOffset = [0, 0, 0]; // metres, along the camera's own axes
    for (const key of Object.keys(settings)) {
      if (!Object.hasOwn(this, key))
        throw new TypeError(`Retake: the shake has no "${key}"; it has ${Object.keys(this).join(", ")}`);
    }
    Object.assign(this, settings);
    this.#check();
  }

  /** These are the log's limits. Without this, a mistake would show only after the play was over. */
  #check() {
    /** @type {[string, number[], number, number, number][]} */
    const limits = [
      ["decay", [this.decay], 1, 0, 1000], ["exponent", [this.exponent], 1, 0.1, 16],
      ["frequency", [this.frequency], 1, 0, 1000], ["tickRate", [this.tickRate], 1, 0.001, 1e6],
      ["maxAngle", this.maxAngle, 3, 0, 180], ["maxOffset", this.maxOffset, 3, 0, 1e15]];
    for (const [name, values, count, low, high] of limits) {
      if (values.length !== count || !values.every(value => Number.isFinite(value) && value >= low && value <= high))
        throw new RangeError(`Retake: the shake's ${name} must be ${count > 1 ? "three numbers " : ""}from ${low} to ${high}`);
    }
    if (!Number.isSafeInteger(this.seed)) throw new RangeError("Retake: the shake's seed must be a whole number");
    if (!["perlin", "random", "sign"].includes(this.noise))
      throw new RangeError("Retake: the shake's noise must be perlin, random or sign");
  }

  /** @param {number} time */
  trauma(time) {
    const {level, time: hitTime} = this.#lastHit;
    return level > 0 ? clamp(level - this.decay * (time - hitTime), 0, 1) : 0;
  }

  /** @param {number} time @param {number} amount */
  hit(time, amount) {
    this.#lastHit = {time, level: clamp(this.trauma(time) + amount, 0, 1)};
  }

  /** @param {number} time @param {View} view @returns {View} */
  apply(time, {pos, rot}) {
    const trauma = this.trauma(time);
    if (trauma <= 0) return {pos, rot};
    const strength = power(trauma, this.exponent);
    const [yaw, pitch, roll, ...offset] = [...this.maxAngle, ...this.maxOffset].map((maximum, i) => {
      const noise = this.noise === "perlin"
        ? gradient(this.seed + i, this.frequency * time + PHASES[i])
        : uniform(this.seed + i, Math.floor(this.tickRate * time + 0.5));
      return maximum * strength * (this.noise !== "sign" ? noise : noise < 0 ? -1 : 1);
    });
    const s = cross(rot, offset).map(part => part * 2), secondCross = cross(rot, s);
    const shakeRotation = multiply(multiply([0, sine(yaw / 2), 0, sine(yaw / 2, 1)],
                                   [sine(pitch / 2), 0, 0, sine(pitch / 2, 1)]),
                          [0, 0, sine(roll / 2), sine(roll / 2, 1)]);
    return {pos: pos.map((part, i) => part + (offset[i] + s[i] * rot[3] + secondCross[i])),
            rot: multiply(rot, shakeRotation)};
  }
}
