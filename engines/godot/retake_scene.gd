# Walks a scene each frame, and tells the log what is in it. This is all of the recorder that
# Godot 3 and 4 can share; each one's retake.gd extends it with the names that differ.
extends Node

const Folder = preload("retake_folder.gd")
const Glb = preload("retake_glb.gd")
const Log = preload("retake_log.gd")
const Shake = preload("retake_shake.gd")

# With Godot's axes, Retake turns a model's +Z to its entity's -Z. This turns it back.
const HALF_TURN := Basis(Vector3(-1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, -1))
const SHADOW_ONLY := 3  # a mesh's `cast_shadow`, when it is not drawn itself
# The method that records each class of node
const RECORD_METHODS := {
	"MeshInstance": "_record_mesh",
	"MultiMeshInstance": "_record_multimesh",
	"CSGShape": "_record_csg",
	"GridMap": "_record_grid_map",
	"DirectionalLight": "_record_sun",
	"OmniLight": "_record_light",
	"SpotLight": "_record_light"
}

var subject: Node
var target: Node  # what the player is locked on to
var shake := Shake.new()  # set it up before the first frame

var _engine  # retake.gd, as something whose methods are looked up when they are called
var _log := Log.new()
var _folder := ""
var _scene_path := NodePath()
var _camera_path := NodePath()
var _identity  # a transform
var _method_by_class := {}  # for each class met so far, its method or ""
var _tracks := {}  # by node's id
var _grids := {}  # the ids of the grid maps whose cells are written
var _teleports := {}
var _events := []  # kept until the next frame, when new nodes have names
var _assets := {}  # file names, by what they were made from
var _looks := {}  # this frame's, by material
var _camera_id: int = 0
var _shaken_id: int = 0  # of the camera whose render transform is shaken
var _is_cut_pending := false
var _stopped := false


func _process(delta: float) -> void:
	record(delta)


func _physics_process(delta: float) -> void:
	record(delta)


func _exit_tree() -> void:
	stop()


# Records a frame, `seconds` of game time after the last. 0 is a pause.
func record(seconds: float) -> void:
	var first: bool = _log.time < 0.0
	if first:
		_open()
	if not _log.begin(seconds):
		return
	var camera = _find_camera()
	var camera_id: int = camera.get_instance_id() if camera else 0
	if _log.file:
		var scene = get_viewport() if _scene_path.is_empty() else get_node_or_null(_scene_path)
		if scene:
			_visit(scene, camera.cull_mask if camera else -1)
		if camera:
			_record_camera(camera, _is_cut_pending or camera_id != _camera_id)
		_log.write_focus(_name_of(_id_of(subject)), _name_of(_id_of(target)))
		_write_events()
	_log.end(_environment_keys(camera) if first else _engine._sky(camera))
	_camera_id = camera_id
	_is_cut_pending = false
	_teleports.clear()
	_looks.clear()


# Ends the log. The shake goes on working.
func stop() -> void:
	if _log.file:
		_write_events()
	_log.close()
	_stopped = true


func add_trauma(amount: float) -> void:
	_log.add_trauma(amount)


# A level is held, as a stick is. A delta is summed, as a mouse's motion is.
func add_input(input: String, value: float, is_delta: bool = false) -> void:
	_log.add_input(input, value, is_delta)


func add_event(event: String, node: Node = null, value: float = NAN) -> void:
	if not _stopped:
		_events.append([event, _id_of(node), value])


# Says that the node jumps to where the next frame finds it.
func teleport(node: Node) -> void:
	_teleports[_id_of(node)] = true


# Says that the camera jumps. A change of camera is a cut without this.
func cut() -> void:
	_is_cut_pending = true


# The global transform that the picture is taken from, as of the latest frame.
func shaken(camera: Node):
	var view: Array = _log.view_of(camera.call("get_camera_transform"))
	view = shake.apply(_log.time, view[0], view[1])
	return _engine._transform_of(view[0], view[1])


# ---- Starting


func _start(to_folder: String, paths: Array, on_physics: bool) -> void:
	_engine = self
	_identity = _engine._transform_of([0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0])
	_folder = to_folder
	_scene_path = paths[0]
	_camera_path = paths[1]
	for path in paths:
		if not path.is_empty() and not _engine._is_3d(get_node_or_null(path)):
			_log.warn('there is no 3D node at "%s"' % str(path))
	if not paths[2].is_empty():
		subject = get_node_or_null(paths[2])
	set_physics_process(on_physics)
	set_process(not on_physics)


func _open() -> void:
	var settings_error: String = shake.settings_error()
	if settings_error != "":
		_log.warn(settings_error + "; the default shake is used")
		shake = Shake.new()
	_log.shake = shake
	var directory = null if _stopped else _engine._open_folder(_folder)
	if directory and not Folder.back_up_recording(directory):
		_log.warn("cannot move the earlier recording in %s aside, so nothing is recorded" % _folder)
	elif not _stopped:
		_log.file = _create("replay.jsonl")
	_stopped = not _log.file


func _create(file_name: String):
	var file = _engine._open_file(_folder, file_name)
	if not file:
		_log.warn("cannot write %s/%s" % [_folder, file_name])
	return file


func _environment_keys(camera) -> Dictionary:
	var header: Dictionary = _engine._sky(camera)
	var nodes := [get_viewport()]
	while nodes and not header.has("sun"):
		var node = nodes.pop_back()
		if _is_class(node, "DirectionalLight") and node.is_visible_in_tree():
			header["sun"] = {"direction": node.global_transform.basis.z, "color": node.light_color}
			header["sun"]["intensity"] = clamp(node.light_energy, 0.0, 1000.0)
		nodes += Array(node.get_children())
	return header


# ---- The camera


func _find_camera():
	var camera = _engine._current_camera()
	if not _camera_path.is_empty():
		camera = get_node_or_null(_camera_path)
	if not _is_class(camera, "Camera"):
		_log.warn("there is no camera to record")
		return null
	return camera


func _record_camera(camera, is_cut: bool) -> void:
	var screen: Vector2 = camera.get_viewport().get_visible_rect().size
	var vertical_fraction: float = 1.0  # of the camera's fov or size
	if camera.keep_aspect == camera.KEEP_WIDTH and screen.x > 0.0:
		vertical_fraction = screen.y / screen.x
	var fov: float = atan(tan(camera.fov * PI / 360.0) * vertical_fraction) * 360.0 / PI
	var is_orthographic: bool = camera.projection == camera.PROJECTION_ORTHOGONAL
	var height: float = camera.size * vertical_fraction if is_orthographic else 0.0
	_log.write_camera(camera.get_camera_transform(), fov, height, is_cut)


# Only the renderer's camera moves, so the game's own code never meets the shake.
func _apply_shake() -> void:
	var camera = _node_of(_shaken_id)
	if camera:
		_engine._set_render_transform(camera, camera.get_camera_transform())
	_shaken_id = _camera_id if shake.trauma(_log.time) > 0.0 else 0
	camera = _node_of(_shaken_id)
	if camera:
		_engine._set_render_transform(camera, shaken(camera))


# ---- Entities


# Godot 4 adds "3D" to these names.
func _is_class(node, kind: String) -> bool:
	return node != null and (node.is_class(kind) or node.is_class(kind + "3D"))


func _id_of(node) -> int:
	return node.get_instance_id() if is_instance_valid(node) else 0


# Null once it has left the tree.
func _node_of(id: int):
	var node = instance_from_id(id) if id else null
	return node if _engine._is_3d(node) and node.is_inside_tree() else null


# A node that has left the tree keeps its last name.
func _name_of(id: int):
	var node = _node_of(id)
	var track = _record_transform(node) if node else _tracks.get(id)
	return track.entity if track else null


func _write_events() -> void:
	for event in _events:
		_log.add_event(event[0], _name_of(event[1]), event[2])
	_events.clear()


func _visit(node, layers: int) -> void:
	var kind: String = node.get_class()
	if not _method_by_class.has(kind):
		_method_by_class[kind] = ""
		for base_class in RECORD_METHODS:
			if _is_class(node, base_class):
				_method_by_class[kind] = RECORD_METHODS[base_class]
	if _method_by_class[kind] and node.is_visible_in_tree():
		var node_layers = node.get("layers")
		if (node_layers == null or node_layers & layers) and node.get("cast_shadow") != SHADOW_ONLY:
			call(_method_by_class[kind], node)
	for child in node.get_children():
		if not child is Viewport:
			_visit(child, layers)


# Records the transform of a node and its ancestors, once a frame. Gives its track; null if hidden.
func _record_transform(node):
	var id: int = node.get_instance_id()
	var track = _tracks.get(id)
	if track and track.updated_time == _log.time:
		return track
	var parent_node = node.get_parent()
	# The running scene's own root is the world, and carries nothing.
	var is_root: bool = parent_node == get_tree().current_scene or not _engine._is_3d(parent_node)
	is_root = is_root or _engine._is_top_level(node)
	var parent = _log.world if is_root else _record_transform(parent_node)
	if not parent:
		return null
	var pose = node.global_transform if is_root else node.transform
	track = _log.update_entity(parent, id, {"entity": str(node.name)}, pose, _teleports.has(id))
	if track:
		_tracks[id] = track
	return track


# Records a node's mesh or light as a child of its entity, so that it can be replaced.
func _attach(node, part: String, properties: Dictionary, pose, look: String = ""):
	var parent = null if properties.get("model", "-") == "" else _record_transform(node)
	if not parent:
		return null
	if properties.has("model"):
		pose.basis = pose.basis * HALF_TURN
	properties["entity"] = parent.entity + "/" + part
	return _log.update_entity(parent, part + "/" + properties.get("model", "") + look, properties, pose)


func _record_csg(node) -> void:
	if node.is_root_shape():
		if _log.time == 0.0:
			node.call("_update_shape")  # which the engine puts off until after the first tick
		_record_mesh_list(node, false)


func _record_grid_map(node) -> void:
	if _record_transform(node) and not _grids.has(node.get_instance_id()):
		_grids[node.get_instance_id()] = true
		_record_mesh_list(node, true)


func _record_sun(_node) -> void:
	_log.warn_if_not_in_header("sun")


func _record_light(node) -> void:
	if not node.light_energy > 0.0:
		return
	var is_spot: bool = _is_class(node, "SpotLight")
	var light_range: float = node.spot_range if is_spot else node.omni_range
	var light := {"color": node.light_color, "range": light_range}
	# Godot's lamps fade over their range, and Retake's by the square of the distance. The two
	# roughly meet at a quarter of the range.
	light["intensity"] = clamp(node.light_energy * light_range * light_range / 16.0, 0.0, 1e9)
	if is_spot:
		light["cone"] = min(2.0 * node.spot_angle, 180.0)
	var magnitudes := [light["intensity"], light_range, light.get("cone", 0.0)]
	var look: String = _log.look_key(_id_of(node), [node.light_color], magnitudes)
	_attach(node, "light", {"light": light}, _identity, look)


func _record_multimesh(node) -> void:
	var multimesh: MultiMesh = node.multimesh
	var model: String = _model_file(multimesh.mesh, node, []) if multimesh else ""
	if model == "":
		return
	var material = _engine._standard_material(_materials(multimesh.mesh, node)[0])
	var is_tinted: bool = _engine._has_colors(multimesh) and material.vertex_color_use_as_albedo
	var gamma: float = 1.0 if material.vertex_color_is_srgb else 1.0 / 2.2
	var count: int = multimesh.visible_instance_count
	for i in multimesh.instance_count if count < 0 else count:
		var properties := {"model": model}
		var look := ""
		if is_tinted:
			var tint: Color = multimesh.get_instance_color(i)
			properties["color"] = Color(pow(tint.r, gamma), pow(tint.g, gamma), pow(tint.b, gamma))
			look = _log.look_key("%d/%d" % [_id_of(node), i], [properties["color"]], [])
		_attach(node, str(i), properties, multimesh.get_instance_transform(i), look)


# A grid has too many cells to ask for on every frame, so they are `is_static`.
func _record_mesh_list(node, is_static: bool) -> void:
	var list: Array = node.get_meshes()  # a transform, then its mesh, and so on
	for i in range(0, list.size(), 2):
		var track = _attach(node, str(i >> 1), {"model": _model_file(list[i + 1], node, [])}, list[i])
		if track:
			track.is_static = is_static


func _record_mesh(node) -> void:
	var track = _record_transform(node) if node.mesh else null
	if not track:
		return
	# Most meshes look as they did on the frame before, and this is all that they cost.
	var source: Array = [node.mesh, _materials_key(_materials(node.mesh, node))]
	if source == track.mesh_source:
		_log.mark_unchanged(track.mesh_track)
		return
	var skeleton = null if node.skeleton.is_empty() else node.get_node_or_null(node.skeleton)
	var binds: Array = _binds(node.skin, skeleton) if _is_class(skeleton, "Skeleton") else []
	var model: String = _model_file(node.mesh, node, binds)
	var mesh_track = _attach(node, "mesh", {"model": model}, _identity)
	var is_skinned: bool = mesh_track != null and _assets.has("skin of " + model)
	track.mesh_track = mesh_track
	track.mesh_source = source if mesh_track and not is_skinned else []
	for i in binds.size() if is_skinned else 0:
		var bone: int = binds[i][0]
		var properties := {"entity": str(node.name) + "/" + skeleton.get_bone_name(bone), "joint": str(i)}
		var _joint = _log.update_entity(mesh_track, i, properties, skeleton.get_bone_global_pose(bone))


# For each joint, its bone and the transform from the mesh into that bone.
func _binds(skin, skeleton) -> Array:
	var binds := []
	for i in skin.get_bind_count() if skin else 0:
		var named_bone: int = skeleton.find_bone(str(skin.get_bind_name(i)))
		binds.append([named_bone if named_bone >= 0 else skin.get_bind_bone(i), skin.get_bind_pose(i)])
	for i in 0 if skin else skeleton.get_bone_count():
		var rest = _identity
		var bone: int = i
		while bone >= 0:
			rest = skeleton.get_bone_rest(bone) * rest
			bone = skeleton.get_bone_parent(bone)
		binds.append([i, rest.affine_inverse()])
	return binds


# ---- Models


# The name of its file, which is empty if it has no triangles.
func _model_file(mesh, node, binds: Array) -> String:
	if not mesh:
		return ""
	var materials: Array = _materials(mesh, node)
	var key: String = "%d %d" % [mesh.get_instance_id(), node.get_instance_id() if binds else 0]
	key += _materials_key(materials)
	if not _assets.has(key):
		_assets[key] = _save_model(mesh, materials, binds)
	return _assets[key]


# A key that changes with the materials' identities and colours.
func _materials_key(materials: Array) -> String:
	var key := ""
	for material in materials:
		if not _looks.has(material):
			var id: int = _id_of(material)
			_looks[material] = " #%d" % id
			if material and material.get("albedo_color") != null:
				var emission: float = _engine._emission_energy(material) if material.emission_enabled else 0.0
				_looks[material] += _log.look_key(id, [material.albedo_color, material.emission], [emission])
		key += _looks[material]
	return key


func _materials(mesh, node) -> Array:
	var materials := []
	for i in mesh.get_surface_count():
		var material = node.get("material_override")
		if not material and _method_by_class[node.get_class()] == "_record_mesh":
			material = _engine._surface_material(node, i)
		materials.append(material if material else mesh.surface_get_material(i))
	return materials


func _save_model(mesh, materials: Array, binds: Array) -> String:
	var glb := Glb.new()
	for i in materials.size():
		if mesh is ArrayMesh and mesh.surface_get_primitive_type(i) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var arrays: Array = mesh.surface_get_arrays(i)
		var points = arrays[Mesh.ARRAY_VERTEX] if arrays else null
		if points and points.size() >= 3 and points[0] is Vector3:
			if materials[i] is ShaderMaterial:
				_log.warn("a ShaderMaterial cannot be recorded, and comes out plain")
			var material = _engine._standard_material(materials[i])
			var image_file: String = _image_file(material.albedo_texture)
			glb.add_surface(arrays, material, _engine._render_state(material), image_file)
	var file_name: String = "%d.glb" % _assets.size()
	var file = _create(file_name) if glb.has_surfaces() else null
	if not file:
		return ""
	if binds and glb.is_skinned():
		var transforms := []
		for bind in binds:
			transforms.append(bind[1])
		glb.add_skin(transforms)
		_assets["skin of " + file_name] = file_name
	glb.save(file)
	return file_name


# The name of its file, which is empty if it cannot be read.
func _image_file(texture) -> String:
	if not texture:
		return ""
	var key: int = texture.get_instance_id()
	if not _assets.has(key):
		var file_name: String = "%d.png" % _assets.size()
		var image = _engine._image_of(texture)
		image = image.duplicate() if image else null
		var saved: bool = image != null and (not image.is_compressed() or image.decompress() == OK)
		saved = saved and image.save_png(_folder + "/" + file_name) == OK
		if not saved:
			_log.warn('the texture "%s" cannot be read, and is left out' % texture.resource_path)
		_assets[key] = file_name if saved else ""
	return _assets[key]
