# Writes Retake's log, in Godot's axes. It knows no nodes. For Godot 3 and 4.
# A frame is `begin`, then `place` for all that exists, `film` and `focus`, then `end`.

const Json = preload("retake_json.gd")
const Shake = preload("retake_shake.gd")

const MOST_LOOKS := 100  # of one lamp, material or instance


# An entity of the log.
class Track:
	var entity = null  # its name; the world has none
	var exists := false
	var lasting := false  # it stays without being placed again
	var pose = null  # a transform, relative to its parent
	var seen: float = -1.0
	var written: float = -1.0
	var children := {}
	var look = null  # the child that shows its mesh, and what that was made from
	var source := []


var file = null  # open for writing, or null when nothing is recorded
var shake := Shake.new()
var world := Track.new()
var time: float = -1.0  # of the latest frame; the first is at 0

var _previous: float = -1.0  # the time of the frame before
var _clock: float = 0.0  # `time` before rounding
var _hit: float = 0.0  # trauma that waits for the next frame
var _lines := ""
var _calls := []  # lines that wait for the next frame's time
var _placed := []
var _before := []  # what the frame before placed
var _names := {}
var _inputs := {}
var _looks := {}  # by holder: the numbers last given, the look that it has, and all that it has had
var _scenery := {}  # of the first frame
var _warnings := {}
var _lens := []  # what was last written of the camera
var _lens_written: float = -1.0
var _focus := [null, null]


# A game must not stop for its recorder, nor have its console flooded.
func warn(text: String) -> void:
	if not _warnings.has(text):
		push_warning("Retake: " + text)
	_warnings[text] = true


# Starts a frame, that many seconds on. Returns false for a pause.
func begin(seconds: float) -> bool:
	if time >= 0.0:
		if not _accepts("a frame's seconds", seconds, 0.0) or seconds < 1e-6:
			return false
		_clock += seconds
	_previous = time
	time = Json.rounded(_clock)
	_before = _placed
	_placed = []
	if _hit > 0.0:
		shake.hit(time, _hit)
		_write({"t": time, "trauma": _hit}, true)
	_hit = 0.0
	return true


# `scenery` has the header's sun, sky and so on. Only the first frame's counts.
func end(scenery: Dictionary) -> void:
	_write_calls()
	for track in _before:
		if track.seen < time and not track.lasting:
			track.exists = false
			track.source = []
			_write({"t": time, "entity": track.entity, "gone": true})
	if _previous < 0.0:
		_scenery = scenery
		_lines = Json.text(_header(scenery), true) + "\n" + _lines
	for key in scenery:
		expect(key)
	_flush()


# Says that the scene has what this key of the header is for.
func expect(key: String) -> void:
	if file and _previous >= 0.0 and not _scenery.has(key):
		var advice := "start recording once the scene has loaded"
		warn('"%s" came after the first frame, and is left out: %s' % [key, advice])


# The shake goes on working.
func close() -> void:
	if file:
		_write_calls()
		if _lens:
			_write({"t": time, "camera": "game"})
		_flush()
		file.close()
	file = null


func add_trauma(amount: float) -> void:
	if _accepts("trauma", amount, 0.0):
		_hit = _hit + amount if _hit + amount < 1.0 else 1.0


func add_input(input: String, value: float, is_delta: bool) -> void:
	var usual: float = 0.0 if is_delta else _inputs.get(input, INF)
	if not _accepts('the input "%s"' % input, value, -Json.LIMIT) or value == usual:
		return
	if not _inputs.has(input):
		_write({"input": input, "kind": "delta" if is_delta else "level"})
	_inputs[input] = value
	_calls.append({"input": input, "value": value})


# `entity` is a name or null, and `value` is NAN for none.
func add_event(event: String, entity, value: float) -> void:
	var line := {"event": event, "entity": entity}
	if abs(value) <= Json.LIMIT:
		line["value"] = value
	_calls.append(line)


# Entities' names, or null.
func focus(subject, target) -> void:
	if [subject, target] != _focus:
		_write({"t": time, "camera": "game", "subject": subject, "target": target})
	_focus = [subject, target]


# `fov` is vertical, in degrees. `height` is an orthographic picture's metres, or else 0.
func film(pose, fov: float, height: float, cuts: bool) -> void:
	var shakes: bool = shake.trauma(time) > 0.0
	if not (cuts or shakes or [pose, fov, height] != _lens) or not _is_sane("the camera", pose):
		return
	if _lens and _lens_written < _previous:
		_write({"t": _previous, "camera": "game"})
	var view: Array = view_of(pose)
	var line := {"t": time, "camera": "game", "pos": view[0], "rot": view[1]}
	line["fov"] = clamp(fov, 0.01, 179.0)
	line["ortho_height"] = height
	if cuts and _lens:
		line["teleport"] = true
	_write(line, shakes)
	if shakes:  # what the player saw, for `retake verify` to compare with
		view = shake.apply(time, view[0], view[1])
		line["pos"] = view[0]
		line["rot"] = view[1]
		line["shaken"] = true
		_write(line, true)
	_lens = [pose, fov, height]
	_lens_written = time


# A camera's transform as the shake takes it: [position, rotation].
func view_of(pose) -> Array:
	return [[pose.origin.x, pose.origin.y, pose.origin.z], Json.split(pose)[1]]


# Declares `about` if `key` is new to the parent, and writes what has changed. A pose that is not
# finite hides the entity, and gives null.
func place(parent: Track, key, about: Dictionary, pose, jumps: bool = false) -> Track:
	var track: Track = parent.children.get(key)
	if not track or not track.exists or pose != track.pose:
		if not _is_sane(about["entity"], pose):
			return null
		if not track:
			track = Track.new()
			track.entity = _unique(about["entity"])
			parent.children[key] = track
			about["entity"] = track.entity
			about["parent"] = parent.entity
			_write(about)
		_sample(track, pose, jumps)
	keep(track)
	return track


# Declarations and models are fixed, so each look needs its own. This names the look, coarsely, so
# that a fade has few: colours in sixteenths, with 0 and 1 apart so that a fade ends exactly, and
# amounts in quarter stops.
func look_of(holder, colors: Array, amounts: Array) -> String:
	if not _looks.has(holder):
		_looks[holder] = {"given": [], "now": "", "known": {}}
	var looks: Dictionary = _looks[holder]
	if looks["given"] == [colors, amounts]:
		return looks["now"]
	looks["given"] = [colors, amounts]
	var wanted := ""
	for color in colors:
		for i in 4:
			wanted += " %d" % int(min(color[i] + 0.001, 1.0) * 16.0) if color[i] > 0.001 else " -"
	for amount in amounts:
		wanted += " %d" % int(round(4.0 * log(amount) / log(2.0))) if amount > 0.001 else " -"
	if looks["known"].size() < MOST_LOOKS or looks["known"].has(wanted):
		looks["known"][wanted] = true
		looks["now"] = wanted
	else:
		warn("a lamp or colour has had %d looks, and its new ones are left out" % MOST_LOOKS)
	return looks["now"]


# Says that it is where it was on the frame before.
func keep(track: Track) -> void:
	track.seen = time
	_placed.append(track)


func _sample(track: Track, pose, jumps: bool) -> void:
	# Without this, it would glide here all the way from its last sample.
	if track.exists and track.written < _previous:
		_write({"t": _previous, "entity": track.entity})
	var line := {"t": time, "entity": track.entity}
	if not track.exists or pose.origin != track.pose.origin:
		line["pos"] = pose.origin
	if not track.exists or pose.basis != track.pose.basis:
		var parts: Array = Json.split(pose)
		line["rot"] = parts[1]
		line["scale"] = parts[2]
	if track.exists and (jumps or pose.basis.determinant() * track.pose.basis.determinant() < 0.0):
		line["teleport"] = true
	_write(line)
	track.exists = true
	track.pose = pose
	track.written = time


func _accepts(what: String, value: float, low: float) -> bool:
	if value >= low and value <= Json.LIMIT:
		return true
	warn("%s must be a finite number%s, and is left out" % [what, "" if low else " from 0 up"])
	return false


func _is_sane(what: String, pose) -> bool:
	var b: Basis = pose.basis
	if pose.origin.length() + b.x.length() + b.y.length() + b.z.length() <= Json.LIMIT:
		return true
	warn('the pose of "%s" is not finite, so it is hidden' % what)
	return false


func _unique(wanted: String) -> String:
	var found: String = wanted
	while _names.has(found):
		_names[wanted] += 1
		found = "%s~%d" % [wanted, _names[wanted]]
	_names[found] = 1
	return found


func _header(scenery: Dictionary) -> Dictionary:
	var header := {"retake_log": 1, "axes": "godot", "stage": false, "shake": {}}
	header["seed"] = shake.noise_seed & Shake.MASK
	header["tick_rate"] = shake.tick_rate
	for setting in ["decay", "exponent", "frequency", "noise", "max_angle", "max_offset"]:
		header["shake"][setting] = shake.get(setting)
	if _focus[0]:
		header["subject"] = _focus[0]
	for key in scenery:
		header[key] = scenery[key]
	return header


func _write_calls() -> void:
	for line in _calls:
		line["t"] = time
		_write(line)
	_calls.clear()


func _write(line: Dictionary, is_exact: bool = false) -> void:
	_lines += Json.text(line, is_exact) + "\n"


func _flush() -> void:
	if file and _lines != "":
		file.store_string(_lines)
		file.seek_end()  # Godot 3.2 has no flush, and a seek does the same
	_lines = ""
