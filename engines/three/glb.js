// Writes a three.js mesh as a .glb. three.js and glTF have the same axes and winding.
import {AdditiveBlending, BackSide, DoubleSide, NearestFilter, Quaternion, RepeatWrapping, Vector2, Vector3} from "three";
import {join, totalLength, utf8, littleEndianWords} from "./bytes.js";

/** @typedef {import("three").Matrix4} Matrix4 */
/** @typedef {import("three").Mesh} Mesh */
/** @typedef {import("three").Texture} Texture */
/** @typedef {Record<string, any>} Json */

// glTF's enum values. The wrap modes are in three's order: repeat, clamp, mirror.
const FLOAT = 5126, UINT = 5125, USHORT = 5123, NEAREST = 9728, LINEAR = 9729;
const WRAPS = [10497, 33071, 33648];

/** @param {Matrix4} matrix @returns {number[]} position, rotation and scale, in ten numbers */
export function decompose(matrix) {
  const pos = new Vector3(), rot = new Quaternion(), scale = new Vector3();
  if (matrix.determinant() === 0) // it has no rotation to find
    return [...pos.setFromMatrixPosition(matrix), ...rot, ...scale.setFromMatrixScale(matrix)];
  matrix.decompose(pos, rot, scale);
  return [...pos, ...rot.normalize(), ...scale];
}

/** @param {any} texture @returns {boolean} */
export const isLoaded = texture => texture?.image?.width > 0;

/** False for masks and shadow catchers, which draw no colour. @param {any} material @returns {boolean} */
export const isDrawn = material => material?.visible && material.colorWrite && !material.isShadowMaterial;

export class Glb {
  /** @param {(texture: Texture) => string | undefined} imageFileOf */
  constructor(imageFileOf) {
    this.imageFileOf = imageFileOf;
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
  accessor(values, width, extraKeys = {}) {
    const view = {buffer: 0, byteOffset: totalLength(this.data), byteLength: values.byteLength};
    this.data.push(new Uint8Array(values.buffer));
    return this.add("accessors", {
      bufferView: this.add("bufferViews", view), count: values.length / width,
      type: width === 1 ? "SCALAR" : width === 16 ? "MAT4" : `VEC${width}`, ...extraKeys,
      componentType: values instanceof Float32Array ? FLOAT : values instanceof Uint32Array ? UINT : USHORT});
  }

  /** @param {Texture | undefined} texture */
  texture(texture) {
    const uri = texture && this.imageFileOf(texture);
    if (!texture || !uri) return undefined;
    const [wrapS, wrapT] = [texture.wrapS, texture.wrapT].map(mode => WRAPS[mode - RepeatWrapping]);
    const sampler = this.add("samplers", {wrapS, wrapT, magFilter: texture.magFilter === NearestFilter ? NEAREST : LINEAR});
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
      alphaCutoff: material.alphaTest || undefined, doubleSided: material.side === DoubleSide, extensions,
      extras: material.blending === AdditiveBlending ? {retake_blend: "add"} : undefined});
  }

  /** @param {import("three").BufferGeometry} geometry @param {any} material @param {boolean} skinned */
  attributes({attributes: source}, material, skinned) {
    const read = (/** @type {string} */ name, width = source[name].itemSize) =>
      Float32Array.from({length: source[name].count * width}, (_, i) => {
        const value = source[name].getComponent(Math.floor(i / width), i % width);
        return Number.isFinite(value) ? value : 0;
      });
    const positions = read("position", 3);
    const min = [...positions.subarray(0, 3)], max = [...min];
    positions.forEach((value, i) => {
      min[i % 3] = Math.min(min[i % 3], value);
      max[i % 3] = Math.max(max[i % 3], value);
    });
    /** @type {Json} */
    const accessors = {POSITION: this.accessor(positions, 3, {min, max})};
    if (source.normal && !material.flatShading)
      accessors.NORMAL = this.accessor(read("normal").map(part => material.side === BackSide ? -part : part), 3);
    if (source.color && material.vertexColors)
      accessors.COLOR_0 = this.accessor(read("color"), source.color.itemSize);
    const map = material.map ?? material.emissiveMap ?? material.metalnessMap ?? material.roughnessMap;
    const uvName = `uv${map?.channel || ""}`;
    if (map && source[uvName]) {
      if (map.matrixAutoUpdate) map.updateMatrix();
      const uvs = read(uvName, 2), uv = new Vector2();
      for (let i = 0; i < uvs.length; i += 2) {
        uv.fromArray(uvs, i).applyMatrix3(map.matrix);
        uvs.set([uv.x, map.flipY ? 1 - uv.y : uv.y], i);
      }
      accessors.TEXCOORD_0 = this.accessor(uvs, 2);
    }
    if (skinned) {
      accessors.JOINTS_0 = this.accessor(Uint16Array.from(read("skinIndex")), 4);
      accessors.WEIGHTS_0 = this.accessor(read("skinWeight"), 4);
    }
    return accessors;
  }

  /** Every joint is a root, named by its number. @param {import("three").SkinnedMesh} mesh */
  skin({skeleton, bindMatrix}) {
    const inverseBinds = skeleton.boneInverses.map(inverse => inverse.clone().multiply(bindMatrix));
    const joints = inverseBinds.map((inverseBind, i) => {
      const rest = decompose(inverseBind.clone().invert());
      return this.add("nodes", {name: `${i}`, translation: rest.slice(0, 3),
                                rotation: rest.slice(3, 7), scale: rest.slice(7)});
    });
    const inverseBindMatrices = this.accessor(Float32Array.from(inverseBinds.flatMap(inverseBind => inverseBind.elements)), 16);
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
      if (!isDrawn(material) || count < 3) continue;
      const indices = Uint32Array.from({length: count - count % 3}, (_, i) => index?.getX(start + i) ?? start + i);
      if (material.side === BackSide) indices.reverse();
      primitives.push({attributes: this.attributes(geometry, material, Boolean(skin)),
                       indices: this.accessor(indices, 1), material: this.material(material)});
    }
    if (!primitives.length) return undefined;
    this.add("meshes", {primitives});
    if (skin) this.skin(skin);
    const data = join(this.data);
    this.add("buffers", {byteLength: data.length});
    const json = JSON.stringify(this.json), text = utf8(json.padEnd(json.length + 3 & ~3));
    return join([utf8("glTF"), littleEndianWords(2, 28 + text.length + data.length, text.length), utf8("JSON"),
                 text, littleEndianWords(data.length), utf8("BIN\0"), data]);
  }
}

/** @param {any} mesh @returns {import("three").SkinnedMesh | undefined} */
export const skinOf = mesh => mesh.skeleton?.bones.length && mesh.geometry.attributes.skinIndex ? mesh : undefined;
