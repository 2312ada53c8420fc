# Writes Retake's log, in Godot's axes. It knows no nodes. For Godot 3 and 4.
# A frame is `begin`, then `update_entity` for all that exists, `write_camera` and `write_focus`,
# then `end`.

const Json = preload("retake_json.gd")
const Shake = preload("retake_shake.gd")

const MAX_LOOKS := 100  # of one lamp, material or instance


# An entity of the log.
class Track:
	var entity = null  # its name; the world has none
	var exists := false
	var is_static := false  # it stays without an update on each frame
	var pose = null  # a transform, relative to its parent
	var updated_time: float = -1.0
	var written_time: float = -1.0
	var children := {}
	var mesh_track = null  # the child entity that holds its mesh
	var mesh_source := []  # the mesh and materials that `mesh_track` was made from


var file = null  # open for writing, or null when nothing is recorded
var shake := Shake.new()
var world := Track.new()
var time: float = -1.0  # of the latest frame; the first is at 0

var _previous_time: float = -1.0
var _clock: float = 0.0  # `time` before rounding
var _pending_trauma: float = 0.0
var _lines := ""
var _deferred_lines := []  # lines that wait for the next frame's time
var _updated_tracks := []
var _previous_tracks := []
var _name_counts := {}
var _last_inputs := {}
var _looks := {}  # by owner: its last values, its current key, and all the keys that it has had
var _environment_keys := {}  # of the first frame
var _warnings := {}
var _last_camera := []  # pose, field of view and height, as last written
var _camera_written_time: float = -1.0
var _last_focus := [null, null]


# A game must not stop for its recorder, nor have its console flooded.
func warn(text: String) -> void:
	if not _warnings.has(text):
		push_warning("Retake: " + text)
	_warnings[text] = true


# Starts a frame, that many seconds on. Returns false for a pause.
func begin(seconds: float) -> bool:
	if time >= 0.0:
		if not _check_number("a frame's seconds", seconds, 0.0) or seconds < 1e-6:
			return false
		_clock += seconds
	_previous_time = time
	time = Json.rounded(_clock)
	_previous_tracks = _updated_tracks
	_updated_tracks = []
	if _pending_trauma > 0.0:
		shake.hit(time, _pending_trauma)
		_write({"t": time, "trauma": _pending_trauma}, true)
	_pending_trauma = 0.0
	return true


# `environment_keys` has the header's sun, sky and so on. Only the first frame's counts.
func end(environment_keys: Dictionary) -> void:
	_write_deferred_lines()
	for track in _previous_tracks:
		if track.updated_time < time and not track.is_static:
			track.exists = false
			track.mesh_source = []
			_write({"t": time, "entity": track.entity, "gone": true})
	if _previous_time < 0.0:
		_environment_keys = environment_keys
		_lines = Json.text(_header(environment_keys), true) + "\n" + _lines
	for key in environment_keys:
		warn_if_not_in_header(key)
	_flush()


# Call it when the scene has the thing that this key of the header describes.
func warn_if_not_in_header(key: String) -> void:
	if file and _previous_time >= 0.0 and not _environment_keys.has(key):
		var advice := "start recording once the scene has loaded"
		warn('"%s" came after the first frame, and is left out: %s' % [key, advice])


# Ends the log. The shake goes on working.
func close() -> void:
	if file:
		_write_deferred_lines()
		if _last_camera:
			_write({"t": time, "camera": "game"})
		_flush()
		file.close()
	file = null


func add_trauma(amount: float) -> void:
	if _check_number("trauma", amount, 0.0):
		_pending_trauma = _pending_trauma + amount if _pending_trauma + amount < 1.0 else 1.0


func add_input(input: String, value: float, is_delta: bool) -> void:
	var unchanged_value: float = 0.0 if is_delta else _last_inputs.get(input, INF)
	if not _check_number('the input "%s"' % input, value, -Json.MAX_MAGNITUDE) or value == unchanged_value:
		return
	if not _last_inputs.has(input):
		_write({"input": input, "kind": "delta" if is_delta else "level"})
	_last_inputs[input] = value
	_deferred_lines.append({"input": input, "value": value})


# `entity` is a name or null, and `value` is NAN for none.
func add_event(event: String, entity, value: float) -> void:
	var line := {"event": event, "entity": entity}
	if abs(value) <= Json.MAX_MAGNITUDE:
		line["value"] = value
	_deferred_lines.append(line)


# Entities' names, or null.
func write_focus(subject, target) -> void:
	if [subject, target] != _last_focus:
		_write({"t": time, "camera": "game", "subject": subject, "target": target})
	_last_focus = [subject, target]


# `fov` is vertical, in degrees. `height` is an orthographic picture's metres, or else 0.
func write_camera(pose, fov: float, height: float, is_cut: bool) -> void:
	var is_shaking: bool = shake.trauma(time) > 0.0
	var has_changed: bool = [pose, fov, height] != _last_camera
	if not (is_cut or is_shaking or has_changed) or not _check_pose("the camera", pose):
		return
	if _last_camera and _camera_written_time < _previous_time:
		_write({"t": _previous_time, "camera": "game"})
	var view: Array = view_of(pose)
	var line := {"t": time, "camera": "game", "pos": view[0], "rot": view[1]}
	line["fov"] = clamp(fov, 0.01, 179.0)
	line["ortho_height"] = height
	if is_cut and _last_camera:
		line["teleport"] = true
	_write(line, is_shaking)
	if is_shaking:  # what the player saw, for `retake verify` to compare with
		view = shake.apply(time, view[0], view[1])
		line["pos"] = view[0]
		line["rot"] = view[1]
		line["shaken"] = true
		_write(line, true)
	_last_camera = [pose, fov, height]
	_camera_written_time = time


# A camera's transform as the shake takes it: [position, rotation].
func view_of(pose) -> Array:
	return [[pose.origin.x, pose.origin.y, pose.origin.z], Json.decompose(pose)[1]]


# Declares `properties` if `key` is new to the parent, and writes what has changed. A pose that is not
# finite hides the entity, and gives null.
func update_entity(parent: Track, key, properties: Dictionary, pose, is_teleport: bool = false) -> Track:
	var track: Track = parent.children.get(key)
	if not track or not track.exists or pose != track.pose:
		if not _check_pose(properties["entity"], pose):
			return null
		if not track:
			track = Track.new()
			track.entity = _unique_name(properties["entity"])
			parent.children[key] = track
			properties["entity"] = track.entity
			properties["parent"] = parent.entity
			_write(properties)
		_sample(track, pose, is_teleport)
	mark_unchanged(track)
	return track


# A look is one set of colours and intensities. A log cannot change those, so each look needs its
# own entity. This gives a key for the look, quantized so that a fade has few looks: colours in
# sixteenths, with 0 and 1 apart so that a fade ends exactly, and magnitudes in quarter stops.
func look_key(owner_key, colors: Array, magnitudes: Array) -> String:
	if not _looks.has(owner_key):
		_looks[owner_key] = {"values": [], "current_key": "", "keys": {}}
	var looks: Dictionary = _looks[owner_key]
	if looks["values"] == [colors, magnitudes]:
		return looks["current_key"]
	looks["values"] = [colors, magnitudes]
	var key := ""
	for color in colors:
		for i in 4:
			key += " %d" % int(min(color[i] + 0.001, 1.0) * 16.0) if color[i] > 0.001 else " -"
	for amount in magnitudes:
		key += " %d" % int(round(4.0 * log(amount) / log(2.0))) if amount > 0.001 else " -"
	if looks["keys"].size() < MAX_LOOKS or looks["keys"].has(key):
		looks["keys"][key] = true
		looks["current_key"] = key
	else:
		warn("a lamp or colour has had %d looks, and its new ones are left out" % MAX_LOOKS)
	return looks["current_key"]


# Says that the entity is where it was on the frame before.
func mark_unchanged(track: Track) -> void:
	track.updated_time = time
	_updated_tracks.append(track)


func _sample(track: Track, pose, is_teleport: bool) -> void:
	# Repeat the old pose, or playback would interpolate through the time at rest.
	if track.exists and track.written_time < _previous_time:
		_write({"t": _previous_time, "entity": track.entity})
	var line := {"t": time, "entity": track.entity}
	if not track.exists or pose.origin != track.pose.origin:
		line["pos"] = pose.origin
	if not track.exists or pose.basis != track.pose.basis:
		var parts: Array = Json.decompose(pose)
		line["rot"] = parts[1]
		line["scale"] = parts[2]
	if track.exists and (is_teleport or pose.basis.determinant() * track.pose.basis.determinant() < 0.0):
		line["teleport"] = true
	_write(line)
	track.exists = true
	track.pose = pose
	track.written_time = time


func _check_number(what: String, value: float, low: float) -> bool:
	if value >= low and value <= Json.MAX_MAGNITUDE:
		return true
	warn("%s must be a finite number%s, and is left out" % [what, "" if low else " from 0 up"])
	return false


func _check_pose(what: String, pose) -> bool:
	var b: Basis = pose.basis
	if pose.origin.length() + b.x.length() + b.y.length() + b.z.length() <= Json.MAX_MAGNITUDE:
		return true
	warn('the pose of "%s" is not finite, so it is hidden' % what)
	return false


func _unique_name(base_name: String) -> String:
	var unique: String = base_name
	while _name_counts.has(unique):
		_name_counts[base_name] += 1
		unique = "%s~%d" % [base_name, _name_counts[base_name]]
	_name_counts[unique] = 1
	return unique


func _header(environment_keys: Dictionary) -> Dictionary:
	var header := {"retake_log": 1, "axes": "godot", "stage": false, "shake": {}}
	header["seed"] = shake.noise_seed & Shake.MASK
	header["tick_rate"] = shake.tick_rate
	for setting in ["decay", "exponent", "frequency", "noise", "max_angle", "max_offset"]:
		header["shake"][setting] = shake.get(setting)
	if _last_focus[0]:
		header["subject"] = _last_focus[0]
	for key in environment_keys:
		header[key] = environment_keys[key]
	return header


func _write_deferred_lines() -> void:
	for line in _deferred_lines:
		line["t"] = time
		_write(line)
	_deferred_lines.clear()


func _write(line: Dictionary, is_exact: bool = false) -> void:
	_lines += Json.text(line, is_exact) + "\n"


func _flush() -> void:
	if file and _lines != "":
		file.store_string(_lines)
		file.seek_end()  # Godot 3.2 has no flush, and a seek does the same
	_lines = ""
