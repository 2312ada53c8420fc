# Records a Godot 3 scene for Retake: a log, and a .glb for each mesh. See docs/engines.md.
# Put it on a Node in the level. It records until that node leaves the tree.
extends Node

const LIMIT := 1e15  # of any number in a log
const FLUSH_SECONDS := 0.25
# With Godot's axes, Retake turns a model's +Z to its entity's -Z. This turns it back.
const HALF_TURN := Transform(Vector3(-1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, -1), Vector3())

export var scene_path: NodePath  # empty is the whole viewport
export var camera_path: NodePath  # empty is whichever camera is current
export var subject_path: NodePath
export var folder: String = ""  # empty is a new one in user://retake

var subject: Spatial
var target: Spatial  # what the player is locked on to
var shake := Shake.new()  # set it up before the first frame
var time: float = -1.0  # of the latest frame; the first is at 0

var _file: File
var _previous: float = -1.0  # the time of the frame before
var _clock: float = 0.0
var _flushed: float = -1.0
var _lines := []
var _calls := []  # lines that wait for the next frame's time and names
var _world := Track.new()
var _placed := []
var _tracks := {}  # by node
var _teleports := {}
var _names := {}
var _quoted := {}
var _inputs := {}
var _assets := {}  # file names, by what they were made from
var _camera: Camera
var _cuts := false
var _lens := []  # what was last written of the camera
var _lens_written: float = -1.0
var _focus := [null, null]


# As docs/shake.md defines it. The order of every operation matters. Vectors and quaternions are
# arrays, since the engine's own hold only floats.
class Shake:
	const LN2 := 0.6931471805599453
	const MASK := 0xffffffff
	const PHASES := [0.125, 0.4375, 0.75, 0.3125, 0.625, 0.9375]

	var noise_seed: int = 0
	var decay: float = 1.0
	var exponent: float = 2.0
	var frequency: float = 15.0
	var noise: String = "perlin"
	var tick_rate: float = 60.0
	var max_angle := [3.0, 3.0, 5.0]
	var max_offset := [0.0, 0.0, 0.0]
	var _since: float = 0.0
	var _level: float = 0.0

	func trauma(at: float) -> float:
		return clamp(_level - decay * (at - _since), 0.0, 1.0) if _level > 0.0 else 0.0

	func hit(at: float, amount: float) -> void:
		_level = clamp(trauma(at) + amount, 0.0, 1.0)
		_since = at

	# Gives [position, rotation].
	func apply(at: float, pos: Array, rot: Array) -> Array:
		if trauma(at) <= 0.0:
			return [pos, rot]
		var strength: float = _power(trauma(at))
		var channels := []
		for i in 6:
			channels.append((max_angle + max_offset)[i] * strength * _noise(i, at))
		var turn := []
		for i in 3:
			var part := [0.0, 0.0, 0.0, sine(channels[i] / 2.0, 1)]
			part[[1, 0, 2][i]] = sine(channels[i] / 2.0, 0)
			turn = part if i == 0 else _multiply(turn, part)
		var s: Array = _cross(rot, [channels[3], channels[4], channels[5]], 2.0)
		var bend: Array = _cross(rot, s, 1.0)
		var moved := []
		for i in 3:
			moved.append(pos[i] + (channels[3 + i] + s[i] * rot[3] + bend[i]))
		return [moved, _multiply(rot, turn)]

	func uniform(key: int, n: int) -> float:
		return (_scramble(_scramble(key + 0x9e3779b9) ^ _scramble(n)) + 0.5) / 2147483648.0 - 1.0

	func gradient(key: int, x: float) -> float:
		var n: float = floor(x)
		var u: float = x - n
		var left: float = uniform(key, int(n)) * u
		var right: float = uniform(key, int(n) + 1) * (u - 1.0)
		var fade: float = u * u * u * (u * (u * 6.0 - 15.0) + 10.0)
		return 2.0 * (left + fade * (right - left))

	# A quarter ahead is the cosine.
	func sine(degrees: float, quarters_ahead: int) -> float:
		var quarters: float = floor(degrees / 90.0 + 0.5)
		var x: float = (degrees - quarters * 90.0) * (PI / 180.0)
		var k: int = int(quarters) + quarters_ahead
		var sum: float = 1.0
		for n in range(19 - (k & 1), 1, -2):
			sum = 1.0 - sum * (x * x) / (n * (n - 1))
		var value: float = sum if k & 1 else x * sum
		return -value if k & 2 else value

	func _noise(channel: int, at: float) -> float:
		if noise == "perlin":
			return gradient(noise_seed + channel, frequency * at + PHASES[channel])
		var value: float = uniform(noise_seed + channel, int(floor(tick_rate * at + 0.5)))
		return value if noise == "random" else (-1.0 if value < 0.0 else 1.0)

	# The second multiplier is 0xbb67ae85 less 2^32, so that the product fits in 63 bits.
	func _scramble(bits: int) -> int:
		bits &= MASK
		bits = ((bits ^ (bits >> 16)) * 0x6a09e667) & MASK
		bits = ((bits ^ (bits >> 15)) * -0x4498517b) & MASK
		return bits ^ (bits >> 16)

	func _power(base: float) -> float:
		var sum: float = base
		if exponent == floor(exponent) and exponent <= 16.0:
			for _n in range(1, int(exponent)):
				sum *= base
			return sum
		var e: int = 0
		while base < 0.75:
			base *= 2.0
			e -= 1
		var z: float = (base - 1.0) / (base + 1.0)
		sum = 0.0
		for n in range(23, 0, -2):
			sum = 1.0 / n + sum * (z * z)
		var x: float = clamp(exponent * (e + 2.0 * z * sum / LN2), -1100.0, 1100.0)
		var whole: float = floor(x + 0.5)
		var y: float = (x - whole) * LN2
		sum = 1.0
		for n in range(14, 0, -1):
			sum = 1.0 + sum * y / n
		for _n in range(int(whole), 0):
			sum /= 2.0
		return sum

	func _cross(a: Array, b: Array, factor: float) -> Array:
		return [
			(a[1] * b[2] - a[2] * b[1]) * factor,
			(a[2] * b[0] - a[0] * b[2]) * factor,
			(a[0] * b[1] - a[1] * b[0]) * factor
		]

	func _multiply(a: Array, b: Array) -> Array:
		return [
			a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
			a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
			a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
			a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]
		]


# An entity of the log.
class Track:
	var entity = null  # its name; the world has none
	var exists := false
	var pose := Transform()
	var seen: float = -1.0
	var written: float = -1.0
	var children := {}


# A model on its way to a file.
class Glb:
	const FLOAT := 5126
	const INDEX := 5125
	const SHORT := 5123
	const TYPES := {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

	var json := {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]}
	var data := StreamPeerBuffer.new()

	func add(list: String, item: Dictionary) -> int:
		if not json.has(list):
			json[list] = []
		json[list].append(item)
		return json[list].size() - 1

	# `values` are vectors or colours, or else plain numbers.
	func accessor(values, width: int, type: int = FLOAT) -> int:
		var start: int = data.get_position()
		var each: int = 1 if typeof(values[0]) in [TYPE_INT, TYPE_REAL] else width
		for value in values:
			for i in each:
				var number: float = value if each == 1 else value[i]
				if type == FLOAT:
					data.put_float(number if abs(number) <= 1e15 else 0.0)
				elif type == INDEX:
					data.put_u32(int(number))
				else:
					data.put_u16(int(number))
		var view := {"buffer": 0, "byteOffset": start, "byteLength": data.get_position() - start}
		var count := int(float(values.size() * each) / width)
		var about := {"componentType": type, "count": count, "type": TYPES[width]}
		about["bufferView"] = add("bufferViews", view)
		return add("accessors", about)

	func positions(points) -> int:
		var low: Vector3 = points[0]
		var high: Vector3 = low
		for point in points:
			for i in 3:
				low[i] = min(low[i], point[i])
				high[i] = max(high[i], point[i])
		var index: int = accessor(points, 3)
		json["accessors"][index]["min"] = low
		json["accessors"][index]["max"] = high
		return index


func _ready() -> void:
	process_priority = 1 << 30  # after everything else has moved
	shake.tick_rate = Engine.iterations_per_second
	if not subject_path.is_empty():
		subject = get_node(subject_path) as Spatial
	var _error: int = VisualServer.connect("frame_pre_draw", self, "_shake_picture")


func _process(delta: float) -> void:
	record(delta)


func _exit_tree() -> void:
	stop()


# Records a frame, `seconds` of game time after the last. 0 is a pause.
func record(seconds: float) -> void:
	var first: bool = time < 0.0
	if not first and not (seconds >= 1e-6 and seconds <= LIMIT):
		return
	_clock += 0.0 if first else seconds
	_previous = time
	time = _rounded(_clock)
	if first:
		_open()
	var before: Array = _placed
	var camera: Camera = _find_camera()
	_placed = []
	if _file:
		_visit(get_viewport() if scene_path.is_empty() else get_node(scene_path))
		_record_camera(camera)
	_camera = camera
	_write_calls()
	for track in before:
		if track.seen < time:
			track.exists = false
			_write({"t": time, "entity": track.entity, "gone": true})
	if first:
		_lines.push_front(_json(_header()))
	_teleports.clear()
	if time - _flushed >= FLUSH_SECONDS:
		_flush()


# Ends the log. The shake goes on working.
func stop() -> void:
	if _file:
		_write_calls()
		if _lens:
			_write({"t": time, "camera": "game"})
		_flush()
	_file = null


func add_trauma(amount: float) -> void:
	if amount > 0.0 and amount <= LIMIT:
		_calls.append({"trauma": _rounded(amount)})


# A "level" is held, as a stick is. A "delta" is summed, as a mouse's motion is.
func add_input(input: String, value: float, kind: String = "level") -> void:
	var usual: float = 0.0 if kind == "delta" else _inputs.get(input, INF)
	if value == usual or not abs(value) <= LIMIT:
		return
	if not _inputs.has(input):
		_write({"input": input, "kind": kind})
	_inputs[input] = value
	_calls.append({"input": input, "value": value})


func add_event(event: String, node: Spatial = null, value: float = NAN) -> void:
	var line := {"event": event, "entity": node.get_instance_id() if node else 0}
	if abs(value) <= LIMIT:
		line["value"] = value
	_calls.append(line)


# Says that the node jumps to where the next frame finds it.
func teleport(node: Spatial) -> void:
	_teleports[node.get_instance_id()] = true


# Says the same of the camera. A change of camera is a cut without this.
func cut() -> void:
	_cuts = true


# Where the picture is taken from, as of the latest frame.
func shaken(camera: Camera) -> Transform:
	var pose: Transform = camera.get_camera_transform()
	var p: Vector3 = pose.origin
	var q: Quat = pose.basis.get_rotation_quat()
	var view: Array = shake.apply(time, [p.x, p.y, p.z], [q.x, q.y, q.z, q.w])
	q = Quat(view[1][0], view[1][1], view[1][2], view[1][3])
	return Transform(Basis(q), Vector3(view[0][0], view[0][1], view[0][2]))


# Only the renderer's camera moves, so the game's own code never meets the shake.
func _shake_picture() -> void:
	if is_instance_valid(_camera) and _camera.is_inside_tree():
		VisualServer.camera_set_transform(_camera.get_camera_rid(), shaken(_camera))


# ---- The log


# A number that the shake uses must be the one that Retake reads back from nine decimals.
func _rounded(number: float) -> float:
	return round(number * 1e9) / 1e9


func _json(value) -> String:
	var parts := PoolStringArray()
	match typeof(value):
		TYPE_NIL:
			return "null"
		TYPE_BOOL:
			return "true" if value else "false"
		TYPE_INT:
			return str(value)
		TYPE_REAL:
			return ("%.9f" % value).rstrip("0").rstrip(".") if abs(value) <= LIMIT else "0"
		TYPE_STRING:
			return _quote(value)
		TYPE_VECTOR3:
			return _json([value.x, value.y, value.z])
		TYPE_QUAT:
			return _json([value.x, value.y, value.z, value.w])
		TYPE_COLOR:
			var bytes := []
			for i in 3:
				bytes.append(int(clamp(value[i], 0.0, 1.0) * 255.0 + 0.5))
			return '"#%02x%02x%02x"' % bytes
		TYPE_DICTIONARY:
			for key in value:
				parts.append(_quote(key) + ":" + _json(value[key]))
			return "{" + parts.join(",") + "}"
	for item in value:
		parts.append(_json(item))
	return "[" + parts.join(",") + "]"


# The engine's own JSON leaves control characters as they are.
func _quote(text: String) -> String:
	if not _quoted.has(text):
		var escaped: String = "" if text else "unnamed"
		for i in text.length():
			var code: int = text.ord_at(i)
			escaped += ("\\u" + "%04x" % code) if code < 32 or code in [34, 92] else text[i]
		_quoted[text] = '"' + escaped + '"'
	return _quoted[text]


func _write(line: Dictionary) -> void:
	_lines.append(_json(line))


func _create(file_name: String) -> File:
	var file := File.new()
	if file.open(folder.plus_file(file_name), File.WRITE) == OK:
		return file
	push_error("Retake cannot write " + folder.plus_file(file_name))
	return null


func _open() -> void:
	if folder == "":
		folder = "user://retake/%d" % OS.get_unix_time()
	var _error: int = Directory.new().make_dir_recursive(folder)
	_file = _create("replay.jsonl")
	for setting in ["decay", "exponent", "frequency", "tick_rate"]:
		shake.set(setting, _rounded(shake.get(setting)))
	for i in 3:
		shake.max_angle[i] = _rounded(shake.max_angle[i])
		shake.max_offset[i] = _rounded(shake.max_offset[i])


func _flush() -> void:
	if _file:
		for line in _lines:
			_file.store_line(line)
		_file.seek_end()  # Godot 3.2 has no flush, and a seek does the same
	_lines.clear()
	_flushed = time


func _write_calls() -> void:
	for line in _calls:
		line["t"] = time
		if line.has("trauma"):
			shake.hit(time, line["trauma"])
		if line.has("entity"):
			line["entity"] = _name_of(line["entity"])
		_write(line)
	_calls.clear()


func _header() -> Dictionary:
	var header := {"retake_log": 1, "axes": "godot", "stage": false, "shake": {}}
	header["seed"] = shake.noise_seed & Shake.MASK
	header["tick_rate"] = shake.tick_rate
	for setting in ["decay", "exponent", "frequency", "noise", "max_angle", "max_offset"]:
		header["shake"][setting] = shake.get(setting)
	if _focus[0]:
		header["subject"] = _focus[0]
	_find_sun(get_viewport(), header)
	var world: World = get_viewport().find_world()
	var sky: Environment = world.environment if world.environment else world.fallback_environment
	if _camera and _camera.environment:
		sky = _camera.environment
	if not sky or sky.background_mode == Environment.BG_CLEAR_COLOR:
		header["background"] = ProjectSettings.get_setting("rendering/environment/default_clear_color")
	elif sky.background_mode == Environment.BG_COLOR:
		header["background"] = sky.background_color
	elif sky.background_sky is ProceduralSky:
		header["zenith"] = sky.background_sky.get("sky_top_color")
		header["horizon"] = sky.background_sky.get("sky_horizon_color")
	if sky and sky.background_mode != Environment.BG_SKY:
		header["ambient"] = sky.ambient_light_color * pow(sky.ambient_light_energy, 1.0 / 2.2)
	return header


func _find_sun(node: Node, header: Dictionary) -> void:
	var sun := node as DirectionalLight
	if sun and sun.is_visible_in_tree() and not header.has("sun"):
		header["sun"] = {"direction": sun.global_transform.basis.z, "color": sun.light_color}
		header["sun"]["intensity"] = clamp(sun.light_energy, 0.0, 1000.0)
	for child in node.get_children():
		_find_sun(child, header)


func _find_camera() -> Camera:
	if camera_path.is_empty():
		return get_viewport().get_camera()
	return get_node_or_null(camera_path) as Camera


func _record_camera(camera: Camera) -> void:
	var focus := []
	for node in [subject, target]:
		focus.append(_name_of(node.get_instance_id()) if is_instance_valid(node) else null)
	if focus != _focus:
		_write({"t": time, "camera": "game", "subject": focus[0], "target": focus[1]})
	_focus = focus
	if not camera or not _is_sane(camera.global_transform):
		return
	var pose: Transform = camera.get_camera_transform()
	var screen: Vector2 = camera.get_viewport().get_visible_rect().size
	var share: float = 1.0
	if camera.keep_aspect == Camera.KEEP_WIDTH and screen.x > 0.0:
		share = screen.y / screen.x
	var fov: float = clamp(atan(tan(camera.fov * PI / 360.0) * share) * 360.0 / PI, 0.01, 179.0)
	var height: float = 0.0
	if camera.projection == Camera.PROJECTION_ORTHOGONAL:
		height = camera.size * share
	var cuts: bool = _lens.size() > 0 and (_cuts or camera != _camera)
	if cuts or [pose, fov, height] != _lens:
		if _lens and _lens_written < _previous:
			_write({"t": _previous, "camera": "game"})
		var line := {"t": time, "camera": "game", "fov": fov, "ortho_height": height}
		line["pos"] = pose.origin
		line["rot"] = pose.basis.get_rotation_quat()
		if cuts:
			line["teleport"] = true
		_write(line)
		_lens = [pose, fov, height]
		_lens_written = time
	_cuts = false


# ---- Entities


func _is_sane(pose: Transform) -> bool:
	var b: Basis = pose.basis
	return pose.origin.length() + b.x.length() + b.y.length() + b.z.length() <= LIMIT


# A node that has left the tree keeps its last name.
func _name_of(id: int):
	var node: Spatial = instance_from_id(id) as Spatial if id else null
	if node and node.is_inside_tree():
		var _track: Track = _follow(node)
	return _tracks[id].entity if _tracks.has(id) else null


func _visit(node: Node) -> void:
	var spatial := node as Spatial
	if spatial and spatial.is_visible_in_tree():
		_show(spatial)
	for child in node.get_children():
		if not child is Viewport:
			_visit(child)


# Places a node and its ancestors, once a frame.
func _follow(node: Spatial) -> Track:
	var id: int = node.get_instance_id()
	var track: Track = _tracks.get(id)
	if track and track.seen == time:
		return track
	var above := node.get_parent() as Spatial
	var is_root: bool = not above or node.is_set_as_toplevel()
	var parent: Track = _world if is_root else _follow(above)
	var pose: Transform = node.global_transform if is_root else node.transform
	track = _place(parent, id, str(node.name), {}, pose, _teleports.has(id)) if parent else null
	if track:
		_tracks[id] = track
	return track


# What a node shows is a child of its entity, so that it can change.
func _show(node: Spatial) -> void:
	var layers = node.get("layers")
	if layers != null and is_instance_valid(_camera) and not layers & _camera.cull_mask:
		return
	if node is MeshInstance:
		_show_mesh(node as MeshInstance)
	elif node is MultiMeshInstance and node.get("multimesh"):
		var many: MultiMesh = node.get("multimesh")
		var model: String = _model(many.mesh, node, [])
		var count: int = many.visible_instance_count
		for i in many.instance_count if count < 0 else count:
			var about := {"model": model}
			if many.color_format != MultiMesh.COLOR_NONE:
				about["color"] = many.get_instance_color(i)
			var _part: Track = _attach(node, str(i), about, many.get_instance_transform(i))
	elif node is OmniLight or node is SpotLight:
		var reach: float = node.get("omni_range" if node is OmniLight else "spot_range")
		var light := {"color": node.get("light_color"), "range": reach}
		light["intensity"] = clamp(node.get("light_energy") * reach * reach / 16.0, 0.0, 1e9)
		if node is SpotLight:
			light["cone"] = min(2.0 * node.get("spot_angle"), 180.0)
		var _lamp: Track = _attach(node, "light", {"light": light}, Transform())
	elif node.is_class("CSGShape") and node.call("is_root_shape"):
		_show_list(node)
	elif node.is_class("GridMap"):
		var grid: Track = _follow(node)
		if grid and not grid.children.has("cells"):
			grid.children["cells"] = null
			var count: int = _placed.size()
			_show_list(node)
			_placed = _placed.slice(0, count - 1)  # cells last as long as their map


func _show_list(node: Spatial) -> void:
	var list: Array = node.call("get_meshes")
	for i in range(0, list.size(), 2):
		var about := {"model": _model(list[i + 1], node, [])}
		var _part: Track = _attach(node, str(i >> 1), about, list[i])


func _show_mesh(node: MeshInstance) -> void:
	var skeleton: Skeleton = null
	if not node.skeleton.is_empty():
		skeleton = node.get_node_or_null(node.skeleton) as Skeleton
	var binds: Array = _binds(node.skin, skeleton) if skeleton else []
	var look: Track = _attach(node, "mesh", {"model": _model(node.mesh, node, binds)}, Transform())
	for i in binds.size() if look else 0:
		var bone: int = binds[i][0]
		var wanted: String = str(node.name) + "/" + skeleton.get_bone_name(bone)
		var pose: Transform = skeleton.get_bone_global_pose(bone)
		var _joint: Track = _place(look, i, wanted, {"joint": str(i)}, pose, false)


# For each joint, its bone and the transform from the mesh into that bone.
func _binds(skin: Skin, skeleton: Skeleton) -> Array:
	var binds := []
	for i in skin.get_bind_count() if skin else 0:
		var named: int = skeleton.find_bone(skin.get_bind_name(i))
		binds.append([named if named >= 0 else skin.get_bind_bone(i), skin.get_bind_pose(i)])
	for i in 0 if skin else skeleton.get_bone_count():
		var rest := Transform()
		var bone: int = i
		while bone >= 0:
			rest = skeleton.get_bone_rest(bone) * rest
			bone = skeleton.get_bone_parent(bone)
		binds.append([i, rest.affine_inverse()])
	return binds


func _attach(node: Spatial, part: String, about: Dictionary, pose: Transform) -> Track:
	var parent: Track = null if about.get("model", "-") == "" else _follow(node)
	if not parent:
		return null
	if about.has("model"):
		pose = pose * HALF_TURN
	var key: String = part + "/" + about.get("model", "")
	return _place(parent, key, parent.entity + "/" + part, about, pose, false)


# Declares an entity if it is new, and writes what has changed. A NaN hides it.
func _place(
	parent: Track, key, wanted: String, about: Dictionary, pose: Transform, jumps: bool
) -> Track:
	var track: Track = parent.children.get(key)
	if not track or not track.exists or pose != track.pose:
		if not _is_sane(pose):
			return null
		if not track:
			track = Track.new()
			track.entity = _unique(wanted)
			parent.children[key] = track
			about["entity"] = track.entity
			about["parent"] = parent.entity
			_write(about)
		_sample(track, pose, jumps)
	track.seen = time
	_placed.append(track)
	return track


func _sample(track: Track, pose: Transform, jumps: bool) -> void:
	# Without this, it would glide here all the way from its last sample.
	if track.exists and track.written < _previous:
		_write({"t": _previous, "entity": track.entity})
	var line := {"t": time, "entity": track.entity}
	var volume: float = pose.basis.determinant()
	if not track.exists or pose.origin != track.pose.origin:
		line["pos"] = pose.origin
	if not track.exists or pose.basis != track.pose.basis:
		if volume != 0.0:
			line["rot"] = pose.basis.get_rotation_quat()
		line["scale"] = _scale_of(pose.basis)
	if track.exists and (jumps or (volume < 0.0) != (track.pose.basis.determinant() < 0.0)):
		line["teleport"] = true
	_write(line)
	track.exists = true
	track.pose = pose
	track.written = time


func _scale_of(b: Basis) -> Vector3:
	return Vector3(b.x.length(), b.y.length(), b.z.length()) * (-1.0 if b.determinant() < 0.0 else 1.0)


func _unique(wanted: String) -> String:
	var found: String = wanted
	while _names.has(found):
		_names[wanted] += 1
		found = "%s~%d" % [wanted, _names[wanted]]
	_names[found] = 1
	return found


# ---- Models


# The name of its file, which is empty if it has no triangles.
func _model(mesh: Mesh, node: Spatial, binds: Array) -> String:
	if not mesh:
		return ""
	var materials := []
	var key: String = "%d %d" % [mesh.get_instance_id(), node.get_instance_id() if binds else 0]
	for i in mesh.get_surface_count():
		var material: Material = node.get("material_override")
		if not material and node is MeshInstance:
			material = (node as MeshInstance).get_surface_material(i)
		if not material:
			material = mesh.surface_get_material(i)
		materials.append(material)
		key += " %d" % (material.get_instance_id() if material else 0)
	if not _assets.has(key):
		_assets[key] = _save_model(mesh, materials, binds)
	return _assets[key]


func _save_model(mesh: Mesh, materials: Array, binds: Array) -> String:
	var glb := Glb.new()
	var primitives := []
	for i in materials.size():
		if mesh is ArrayMesh and mesh.call("surface_get_primitive_type", i) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var arrays: Array = mesh.surface_get_arrays(i)
		var material := materials[i] as SpatialMaterial
		if arrays.size() == Mesh.ARRAY_MAX and arrays[Mesh.ARRAY_VERTEX].size() >= 3:
			if not arrays[Mesh.ARRAY_BONES]:
				binds = []
			primitives.append(_primitive(glb, arrays, material if material else SpatialMaterial.new()))
	var file_name: String = "%d.glb" % _assets.size()
	var file: File = _create(file_name) if primitives else null
	if not file:
		return ""
	if binds:
		_add_skin(glb, binds)
	glb.json["meshes"] = [{"primitives": primitives}]
	glb.json["buffers"] = [{"byteLength": glb.data.get_size()}]
	var text: PoolByteArray = _json(glb.json).to_utf8()
	while text.size() % 4:
		text.append(32)
	for word in [0x46546c67, 2, 28 + text.size() + glb.data.get_size(), text.size(), 0x4e4f534a]:
		file.store_32(word)
	file.store_buffer(text)
	file.store_32(glb.data.get_size())
	file.store_32(0x004e4942)
	file.store_buffer(glb.data.data_array)
	file.close()
	return file_name


func _primitive(glb: Glb, arrays: Array, material: SpatialMaterial) -> Dictionary:
	var count: int = arrays[Mesh.ARRAY_VERTEX].size()
	var attributes := {"POSITION": glb.positions(arrays[Mesh.ARRAY_VERTEX])}
	var inside: bool = material.params_cull_mode == SpatialMaterial.CULL_FRONT
	if arrays[Mesh.ARRAY_NORMAL] and not inside:
		attributes["NORMAL"] = glb.accessor(arrays[Mesh.ARRAY_NORMAL], 3)
	if arrays[Mesh.ARRAY_COLOR] and material.vertex_color_use_as_albedo:
		var colors := []
		for color in arrays[Mesh.ARRAY_COLOR]:
			colors.append(_linear(color) if material.vertex_color_is_srgb else color)
		attributes["COLOR_0"] = glb.accessor(colors, 4)
	if arrays[Mesh.ARRAY_TEX_UV]:
		var uvs := []
		for uv in arrays[Mesh.ARRAY_TEX_UV]:
			uvs.append(Vector3(uv.x, uv.y, 0.0) * material.uv1_scale + material.uv1_offset)
		attributes["TEXCOORD_0"] = glb.accessor(uvs, 2)
	if arrays[Mesh.ARRAY_BONES]:
		attributes["JOINTS_0"] = glb.accessor(arrays[Mesh.ARRAY_BONES], 4, Glb.SHORT)
		attributes["WEIGHTS_0"] = glb.accessor(arrays[Mesh.ARRAY_WEIGHTS], 4)
	var indices: Array = Array(arrays[Mesh.ARRAY_INDEX]) if arrays[Mesh.ARRAY_INDEX] else range(count)
	if not inside:
		indices.invert()  # Godot's fronts wind clockwise
	return {
		"attributes": attributes,
		"indices": glb.accessor(indices, 1, Glb.INDEX),
		"material": glb.add("materials", _material(glb, material))
	}


# Every joint is a root, named by its number.
func _add_skin(glb: Glb, binds: Array) -> void:
	var joints := []
	var numbers := []
	for bind in binds:
		var into: Transform = bind[1]
		var rest: Transform = into.affine_inverse()
		var node := {"name": str(joints.size()), "translation": rest.origin}
		node["rotation"] = rest.basis.get_rotation_quat()
		node["scale"] = _scale_of(rest.basis)
		joints.append(glb.add("nodes", node))
		for column in [into.basis.x, into.basis.y, into.basis.z, into.origin]:
			numbers += [column.x, column.y, column.z, 0.0]
		numbers[-1] = 1.0
	var skin := {"joints": joints, "inverseBindMatrices": glb.accessor(numbers, 16)}
	glb.json["nodes"][0]["skin"] = glb.add("skins", skin)
	glb.json["scenes"][0]["nodes"] += joints


func _linear(color: Color) -> Color:
	for i in 3:
		color[i] = color[i] / 12.92 if color[i] < 0.04045 else pow((color[i] + 0.055) / 1.055, 2.4)
	return color


func _material(glb: Glb, material: SpatialMaterial) -> Dictionary:
	var color: Color = _linear(material.albedo_color)
	var surface := {"baseColorFactor": [color.r, color.g, color.b, color.a]}
	surface["metallicFactor"] = 0.0 if material.metallic_texture else material.metallic
	surface["roughnessFactor"] = material.roughness
	var picture: String = _picture(material.albedo_texture)
	if picture != "":
		var smooth: bool = material.albedo_texture.flags & Texture.FLAG_FILTER != 0
		var texture := {"source": glb.add("images", {"uri": picture})}
		texture["sampler"] = glb.add("samplers", {"magFilter": 9729 if smooth else 9728})
		surface["baseColorTexture"] = {"index": glb.add("textures", texture)}
	var json := {"pbrMetallicRoughness": surface, "extensions": {}}
	json["doubleSided"] = material.params_cull_mode == SpatialMaterial.CULL_DISABLED
	if material.params_use_alpha_scissor:
		json["alphaMode"] = "MASK"
		json["alphaCutoff"] = material.params_alpha_scissor_threshold
	elif material.flags_transparent:
		json["alphaMode"] = "BLEND"
	if material.flags_unshaded:
		json["extensions"]["KHR_materials_unlit"] = {}
	if material.emission_enabled and not material.emission_texture:
		var glow: Color = _linear(material.emission)
		var strength := {"emissiveStrength": material.emission_energy}
		json["emissiveFactor"] = [glow.r, glow.g, glow.b]
		json["extensions"]["KHR_materials_emissive_strength"] = strength
	glb.json["extensionsUsed"] = ["KHR_materials_unlit", "KHR_materials_emissive_strength"]
	return json


# The name of its file, which is empty if it cannot be read.
func _picture(texture: Texture) -> String:
	if not texture:
		return ""
	var key: int = texture.get_instance_id()
	if not _assets.has(key):
		var file_name: String = "%d.png" % _assets.size()
		var image: Image = texture.get_data()
		image = image.duplicate() as Image if image else null
		var saved: bool = image != null and (not image.is_compressed() or image.decompress() == OK)
		saved = saved and image.save_png(folder.plus_file(file_name)) == OK
		if not saved:
			push_warning("Retake cannot read the texture %s, and leaves it out" % texture.resource_path)
		_assets[key] = file_name if saved else ""
	return _assets[key]
