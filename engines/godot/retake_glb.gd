# Writes one mesh as a .glb. Godot has glTF's axes, and the other winding. For Godot 3 and 4.

const Json = preload("retake_json.gd")

# glTF's enum values, and its names for accessors' types
const FLOAT := 5126
const UINT := 5125
const USHORT := 5123
const NEAREST := 9728
const LINEAR := 9729
const TYPES := {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

var _json := {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]}
var _data := StreamPeerBuffer.new()
var _primitives := []
var _is_skinned := true  # only if every surface is


func has_surfaces() -> bool:
	return _primitives.size() > 0


func is_skinned() -> bool:
	return _is_skinned


# `material` is the engine's standard one, `render_state` comes from `_render_state`,
# and `image_file` is the file of its albedo texture, or "".
func add_surface(arrays: Array, material, render_state: Dictionary, image_file: String) -> void:
	var count: int = arrays[Mesh.ARRAY_VERTEX].size()
	var attributes := {"POSITION": _positions(arrays[Mesh.ARRAY_VERTEX])}
	if arrays[Mesh.ARRAY_NORMAL] and not render_state["back_side"]:
		attributes["NORMAL"] = _accessor(arrays[Mesh.ARRAY_NORMAL], 3)
	if arrays[Mesh.ARRAY_COLOR] and material.vertex_color_use_as_albedo:
		var colors := []
		for color in arrays[Mesh.ARRAY_COLOR]:
			colors.append(_linear(color) if material.vertex_color_is_srgb else color)
		attributes["COLOR_0"] = _accessor(colors, 4)
	if arrays[Mesh.ARRAY_TEX_UV]:
		var uvs := []
		for uv in arrays[Mesh.ARRAY_TEX_UV]:
			uvs.append(Vector3(uv.x, uv.y, 0.0) * material.uv1_scale + material.uv1_offset)
		attributes["TEXCOORD_0"] = _accessor(uvs, 2)
	if arrays[Mesh.ARRAY_BONES]:
		_add_joint_weights(attributes, arrays[Mesh.ARRAY_BONES], arrays[Mesh.ARRAY_WEIGHTS], count)
	else:
		_is_skinned = false
	var source = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else range(count)
	var indices := []
	for i in source.size():
		indices.append(source[i if render_state["back_side"] else source.size() - 1 - i])
	var primitive := {"attributes": attributes, "indices": _accessor(indices, 1, UINT)}
	primitive["material"] = _add("materials", _material(material, render_state, image_file))
	_primitives.append(primitive)


# `binds` are transforms from the mesh into each joint. Every joint is a root, named by its number.
func add_skin(binds: Array) -> void:
	var joints := []
	var numbers := []
	for inverse_bind in binds:
		var rest: Array = Json.decompose(inverse_bind.affine_inverse())
		var node := {"translation": rest[0], "rotation": rest[1], "scale": rest[2]}
		node["name"] = str(joints.size())
		joints.append(_add("nodes", node))
		var basis: Basis = inverse_bind.basis
		for column in [basis.x, basis.y, basis.z, inverse_bind.origin]:
			numbers += [column.x, column.y, column.z, 0.0]
		numbers[-1] = 1.0
	var skin := {"joints": joints, "inverseBindMatrices": _accessor(numbers, 16)}
	_json["nodes"][0]["skin"] = _add("skins", skin)
	_json["scenes"][0]["nodes"] += joints


func save(file) -> void:
	_json["meshes"] = [{"primitives": _primitives}]
	_json["buffers"] = [{"byteLength": _data.get_size()}]
	_json["extensionsUsed"] = ["KHR_materials_unlit", "KHR_materials_emissive_strength"]
	var text: String = Json.text(_json)  # all ASCII, so its length is its size
	while text.length() % 4:
		text += " "
	file.store_string("glTF")
	for word in [2, 28 + text.length() + _data.get_size(), text.length()]:
		file.store_32(word)
	file.store_string("JSON" + text)
	file.store_32(_data.get_size())
	file.store_32(0x004e4942)  # "BIN" and a NUL
	file.store_buffer(_data.data_array)
	file.close()


func _add(list: String, item: Dictionary) -> int:
	if not _json.has(list):
		_json[list] = []
	_json[list].append(item)
	return _json[list].size() - 1


# `values` are vectors or colours, or else plain numbers.
func _accessor(values, width: int, type: int = FLOAT) -> int:
	var start: int = _data.get_position()
	var components: int = 1 if values[0] is int or values[0] is float else width
	for value in values:
		for i in components:
			var number: float = value if components == 1 else value[i]
			if type == FLOAT:
				_data.put_float(number if abs(number) <= Json.MAX_MAGNITUDE else 0.0)
			elif type == UINT:
				_data.put_u32(int(number))
			else:
				_data.put_u16(int(number))
	var view := {"buffer": 0, "byteOffset": start, "byteLength": _data.get_position() - start}
	var properties := {"bufferView": _add("bufferViews", view), "componentType": type}
	properties["count"] = int(float(values.size() * components) / width)
	properties["type"] = TYPES[width]
	return _add("accessors", properties)


func _positions(points) -> int:
	var bounds := AABB(points[0], Vector3())
	for point in points:
		bounds = bounds.expand(point)
	var index: int = _accessor(points, 3)
	_json["accessors"][index]["min"] = bounds.position
	_json["accessors"][index]["max"] = bounds.end
	return index


# A vertex has four bones, or eight in Godot 4. glTF takes them in sets of four.
func _add_joint_weights(attributes: Dictionary, bones, weights, count: int) -> void:
	var components: int = int(float(bones.size()) / count)
	for first in range(0, components, 4):
		var joints := []
		var set_weights := []
		for vertex in range(first, bones.size(), components):
			for i in range(vertex, vertex + 4):
				joints.append(bones[i])
				set_weights.append(weights[i])
		attributes["JOINTS_%d" % (first >> 2)] = _accessor(joints, 4, USHORT)
		attributes["WEIGHTS_%d" % (first >> 2)] = _accessor(set_weights, 4)


func _linear(color: Color) -> Color:
	for i in 3:
		color[i] = color[i] / 12.92 if color[i] < 0.04045 else pow((color[i] + 0.055) / 1.055, 2.4)
	return color


func _material(material, render_state: Dictionary, image_file: String) -> Dictionary:
	var color: Color = _linear(material.albedo_color)
	var surface := {"baseColorFactor": [color.r, color.g, color.b, color.a]}
	surface["metallicFactor"] = 0.0 if material.metallic_texture else material.metallic
	surface["roughnessFactor"] = material.roughness
	if image_file != "":
		var sampler := {"magFilter": NEAREST if render_state["pixelated"] else LINEAR}
		var texture := {"source": _add("images", {"uri": image_file})}
		texture["sampler"] = _add("samplers", sampler)
		surface["baseColorTexture"] = {"index": _add("textures", texture)}
	var properties := {"pbrMetallicRoughness": surface, "extensions": {}}
	properties["doubleSided"] = render_state["two_sided"]
	if render_state["cutoff"] > 0.0:
		properties["alphaMode"] = "MASK"
		properties["alphaCutoff"] = render_state["cutoff"]
	elif render_state["blended"]:
		properties["alphaMode"] = "BLEND"
	if render_state["unlit"]:
		properties["extensions"]["KHR_materials_unlit"] = {}
	if material.emission_enabled and not material.emission_texture:
		var emission: Color = _linear(material.emission)
		properties["emissiveFactor"] = [emission.r, emission.g, emission.b]
		var strength := {"emissiveStrength": render_state["emission_energy"]}
		properties["extensions"]["KHR_materials_emissive_strength"] = strength
	return properties
