// Plays the scene that test_engines.c describes, in three.js.
import * as THREE from "three";
import {Line2} from "three/addons/lines/Line2.js";
import {toFolder} from "./three/folder.js";
import {Recorder} from "./three/retake.js";
import {gradient, Shake, sine, uniform} from "./three/shake.js";

const {FOLDER, NOISE, EXPONENT, BAD_VALUES, CHANGING} = process.env, DEGREE = Math.PI / 180;
const scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(83.97442499163333, 16 / 9);
const unlit = color => new THREE.MeshBasicMaterial({color});
const setAngles = (object, yaw, pitch, roll) => object.rotation.set(pitch * DEGREE, yaw * DEGREE, roll * DEGREE, "YXZ");

function add(object, name, x, y, z, parent = scene) {
  object.name = name;
  object.position.set(x, y, z);
  parent.add(object);
  return object;
}

const triangle = new THREE.BufferGeometry();
const setAttribute = (name, width, values) => triangle.setAttribute(name, new THREE.Float32BufferAttribute(values, width));
setAttribute("position", 3, [0, 0, 0, 4, 0, 0, 0, 4, 0]);
setAttribute("normal", 3, [0.6, 0, 0.8, 0.6, 0, 0.8, 0.6, 0, 0.8]);
setAttribute("skinIndex", 4, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
setAttribute("skinWeight", 4, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
const orange = unlit("#ff8020"), matte = new THREE.MeshLambertMaterial();
const sail = (name, x, y, material = orange) => add(new THREE.Mesh(triangle, material), name, x, y, 0);

scene.background = new THREE.Color("#102030");
const map = new THREE.DataTexture(Uint8Array.of(0, 0, 255, 255, 255, 255, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255), 2, 2);
add(new THREE.Mesh(new THREE.PlaneGeometry(4, 4), new THREE.MeshBasicMaterial({map})), "poster", -10, 5, 0);
sail("sail", -4, 3);
setAngles(sail("sail", 6, 3), 180, 0, 0);
sail("sail", 12, 3).scale.x = -1;
sail("lit", -9, -7, matte);
sail("shaded", -10, -7, matte).scale.x = -1;
sail("hidden", -6, -2).visible = false;
const sun = add(new THREE.DirectionalLight("#ffffff", Math.PI), "sun", 1, 0, 0.5);
add(new THREE.SpotLight("#ffffff", 1, 2), "lamp", 3, 30, 0).target.position.set(4, 30, 0);

const skinned = add(new THREE.SkinnedMesh(triangle, orange), "skinned", 2, -8, 0);
const bone = add(new THREE.Bone(), "bone", 1, 0, 0, skinned);
scene.updateMatrixWorld();
skinned.bind(new THREE.Skeleton([bone]));
bone.position.y = 2;
setAngles(bone, 0, 0, 90);

const tiles = add(new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 0.01), unlit("#2080ff"), 2), "tiles", 9, -5, 0);
tiles.setMatrixAt(1, new THREE.Matrix4().makeTranslation(4, 0, 0));

const hero = sail("Zoë's 勇者\\", 0, 0), hand = add(new THREE.Group(), "hand", 0.7, 0.2, 0.4, hero);
add(new THREE.Mesh(new THREE.BoxGeometry(0.1, 0.1, 0.1), orange), "ring", 0, 0, 0, hand);
hand.scale.set(1, 2, 3);
const bolt = sail("bolt", 0, 20);
add(new Line2(), "unseen line", 0, 0, 0);
sail("unseen mask", 0, 0, new THREE.MeshBasicMaterial({colorWrite: false}));
sail("unseen catcher", 0, 0, new THREE.ShadowMaterial());

const flash = new THREE.PointLight(), disco = new THREE.SpotLight("#ffffff", 1, 0, 2);
const chameleon = new THREE.Mesh(triangle, unlit("#ff0000")), swarm = new THREE.InstancedMesh(triangle, unlit("#ffffff"), 1);
if (CHANGING) Object.entries({flash, disco, chameleon, swarm}).forEach(([name, object]) => add(object, name, 0, 40, 0));

function change(tick) {
  const fade = Math.min(Math.max(tick - 32, 0) / 48, 1), isRed = tick < 16 || tick >= 96;
  flash.intensity = tick < 16 ? 0 : 5 * Math.PI * (isRed ? 1 : 1 - fade);
  chameleon.material.color.setRGB(...isRed ? [1, 0, 0] : [0, 1 - fade, fade], THREE.SRGBColorSpace);
  swarm.setColorAt(0, chameleon.material.color);
  disco.color.setRGB((tick % 16 + 0.5) / 16, ((tick >> 4) + 0.5) / 16, 1, THREE.SRGBColorSpace);
  sun.visible = tick >= 8;
  if (tick === 8) scene.fog = new THREE.Fog("#ffffff");
}

const maxOffset = [0.1, 0.2, 0.3];
const recorder = new Recorder(scene, camera, {
  subject: hero, write: toFolder(FOLDER), shake: {seed: 7, noise: NOISE, exponent: Number(EXPONENT), maxOffset}});
for (let tick = 0; tick <= 128; tick++) {
  const t = tick / 64, c = Math.min(t, 1.5);
  hero.position.set(1 + 2 * t, 0.5 * t * t - 1, -t);
  setAngles(hero, 40 * t, 25 * t, -15 * t);
  setAngles(hand, 0, 50 * t, 20 * t);
  camera.position.set(-c, 0.5 * c, 10 + c);
  setAngles(camera, 10 * c, -5 * c, 3 * c);
  bolt.visible = tick >= 16 && tick < 96;
  bolt.position.x = tick < 48 ? 0 : tick < 80 ? 5 : 6;
  recorder.input("stick", tick < 64 ? 0.25 : -0.5);
  recorder.input("mouse", 1.5, tick % 2 ? "delta" : true);
  if (CHANGING) change(tick);
  if (tick === 32) recorder.cut();
  if (tick === 48) recorder.teleport(bolt);
  if (tick === 64) {
    recorder.trauma(0.6);
    recorder.event('say "hi"\n\t😀', hero, 2.5);
    recorder.target = hand;
  }
  if (tick === 100) [0.1, 0.2].forEach(amount => recorder.trauma(amount));
  if (BAD_VALUES && tick > 64) {
    recorder.trauma(-1);
    recorder.input("stick", NaN);
    bolt.position.y = NaN;
  }
  recorder.update(1 / 64);
  if (tick === 80) console.log("seen", ...recorder.shaken().position, ...recorder.shaken().quaternion);
}
recorder.trauma(0.5);
recorder.stop();

const shake = new Shake({seed: 7, maxOffset});
shake.hit(1, 0.6);
const {pos, rot} = shake.apply(1.25, {pos: [0, 0, 0], rot: [0, 0, 0, 1]});
console.log("vectors", uniform(0, 0), uniform(7, 1), uniform(7, -1), uniform(4294967295, 123456789),
            gradient(7, 0.5), gradient(7, -2.25), sine(1), sine(100, 1), ...pos, ...rot);
