# Writes one mesh as a .glb. Godot has glTF's axes, and the other winding. For Godot 3 and 4.

const Json = preload("retake_json.gd")

# glTF's numbers and names for them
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


# `material` is the engine's standard one, `finish` is what the recorder's `_finish` says of it,
# and `picture` is the file of its albedo texture, or "".
func add_surface(arrays: Array, material, finish: Dictionary, picture: String) -> void:
	var count: int = arrays[Mesh.ARRAY_VERTEX].size()
	var attributes := {"POSITION": _positions(arrays[Mesh.ARRAY_VERTEX])}
	if arrays[Mesh.ARRAY_NORMAL] and not finish["inside"]:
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
		_add_pulls(attributes, arrays[Mesh.ARRAY_BONES], arrays[Mesh.ARRAY_WEIGHTS], count)
	else:
		_is_skinned = false
	var given = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else range(count)
	var indices := []
	for i in given.size():
		indices.append(given[i if finish["inside"] else given.size() - 1 - i])
	var primitive := {"attributes": attributes, "indices": _accessor(indices, 1, UINT)}
	primitive["material"] = _add("materials", _material(material, finish, picture))
	_primitives.append(primitive)


# `binds` are transforms from the mesh into each joint. Every joint is a root, named by its number.
func add_skin(binds: Array) -> void:
	var joints := []
	var numbers := []
	for into in binds:
		var rest: Array = Json.split(into.affine_inverse())
		var node := {"translation": rest[0], "rotation": rest[1], "scale": rest[2]}
		node["name"] = str(joints.size())
		joints.append(_add("nodes", node))
		for column in [into.basis.x, into.basis.y, into.basis.z, into.origin]:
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
	var each: int = 1 if values[0] is int or values[0] is float else width
	for value in values:
		for i in each:
			var number: float = value if each == 1 else value[i]
			if type == FLOAT:
				_data.put_float(number if abs(number) <= Json.LIMIT else 0.0)
			elif type == UINT:
				_data.put_u32(int(number))
			else:
				_data.put_u16(int(number))
	var view := {"buffer": 0, "byteOffset": start, "byteLength": _data.get_position() - start}
	var about := {"bufferView": _add("bufferViews", view), "componentType": type}
	about["count"] = int(float(values.size() * each) / width)
	about["type"] = TYPES[width]
	return _add("accessors", about)


func _positions(points) -> int:
	var bounds := AABB(points[0], Vector3())
	for point in points:
		bounds = bounds.expand(point)
	var index: int = _accessor(points, 3)
	_json["accessors"][index]["min"] = bounds.position
	_json["accessors"][index]["max"] = bounds.end
	return index


# A vertex has four bones, or eight in Godot 4. glTF takes them in sets of four.
func _add_pulls(attributes: Dictionary, bones, weights, count: int) -> void:
	var each: int = int(float(bones.size()) / count)
	for first in range(0, each, 4):
		var joints := []
		var shares := []
		for vertex in range(first, bones.size(), each):
			for i in range(vertex, vertex + 4):
				joints.append(bones[i])
				shares.append(weights[i])
		attributes["JOINTS_%d" % (first >> 2)] = _accessor(joints, 4, USHORT)
		attributes["WEIGHTS_%d" % (first >> 2)] = _accessor(shares, 4)


func _linear(color: Color) -> Color:
	for i in 3:
		color[i] = color[i] / 12.92 if color[i] < 0.04045 else pow((color[i] + 0.055) / 1.055, 2.4)
	return color


func _material(material, finish: Dictionary, picture: String) -> Dictionary:
	var color: Color = _linear(material.albedo_color)
	var surface := {"baseColorFactor": [color.r, color.g, color.b, color.a]}
	surface["metallicFactor"] = 0.0 if material.metallic_texture else material.metallic
	surface["roughnessFactor"] = material.roughness
	if picture != "":
		var sampler := {"magFilter": NEAREST if finish["pixelated"] else LINEAR}
		var texture := {"source": _add("images", {"uri": picture})}
		texture["sampler"] = _add("samplers", sampler)
		surface["baseColorTexture"] = {"index": _add("textures", texture)}
	var about := {"pbrMetallicRoughness": surface, "extensions": {}}
	about["doubleSided"] = finish["two_sided"]
	if finish["cutoff"] > 0.0:
		about["alphaMode"] = "MASK"
		about["alphaCutoff"] = finish["cutoff"]
	elif finish["blended"]:
		about["alphaMode"] = "BLEND"
	if finish["unlit"]:
		about["extensions"]["KHR_materials_unlit"] = {}
	if material.emission_enabled and not material.emission_texture:
		var glow: Color = _linear(material.emission)
		about["emissiveFactor"] = [glow.r, glow.g, glow.b]
		about["extensions"]["KHR_materials_emissive_strength"] = {"emissiveStrength": finish["glow"]}
	return about
