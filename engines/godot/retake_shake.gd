# The shake, as docs/shake.md defines it. The order of every operation matters. Vectors and
# quaternions are arrays, since the engine's own hold only 32-bit floats. For Godot 3 and 4.

const LN2 := 0.6931471805599453
const MASK := 0xffffffff
const PHASES := [0.125, 0.4375, 0.75, 0.3125, 0.625, 0.9375]
# The log's limits
const LIMITS := {
	"decay": [0.0, 1000.0],
	"exponent": [0.1, 16.0],
	"frequency": [0.0, 1000.0],
	"tick_rate": [0.001, 1e6],
	"max_angle": [0.0, 180.0],
	"max_offset": [0.0, 1e15]
}

var noise_seed: int = 0
var decay: float = 1.0
var exponent: float = 2.0
var frequency: float = 15.0
var noise: String = "perlin"
var tick_rate: float = 60.0
var max_angle := [3.0, 3.0, 5.0]  # yaw, pitch and roll, in degrees
var max_offset := [0.0, 0.0, 0.0]  # metres, along the camera's own axes
var _hit_time: float = 0.0
var _level: float = 0.0


# What is wrong with the settings, or "".
func settings_error() -> String:
	if not noise in ["perlin", "random", "sign"]:
		return "the shake's noise must be perlin, random or sign"
	if max_angle.size() != 3 or max_offset.size() != 3:
		return "the shake's max_angle and max_offset must each be three numbers"
	for setting in LIMITS:
		var low: float = LIMITS[setting][0]
		var high: float = LIMITS[setting][1]
		var values = get(setting)
		for value in values if values is Array else [values]:
			if not ((value is float or value is int) and value >= low and value <= high):
				return "the shake's %s must be from %s to %s" % [setting, low, high]
	return ""


func trauma(time: float) -> float:
	return _saturate(_level - decay * (time - _hit_time)) if _level > 0.0 else 0.0


func hit(time: float, amount: float) -> void:
	_level = _saturate(trauma(time) + amount)
	_hit_time = time


# Gives [position, rotation].
func apply(time: float, pos: Array, rot: Array) -> Array:
	if trauma(time) <= 0.0:
		return [pos, rot]
	var strength: float = _power(trauma(time))
	var channels := []
	for i in 6:
		channels.append((max_angle + max_offset)[i] * strength * _noise(i, time))
	var rotation := []
	for i in 3:
		var part := [0.0, 0.0, 0.0, sine(channels[i] / 2.0, 1)]
		part[[1, 0, 2][i]] = sine(channels[i] / 2.0, 0)
		rotation = part if i == 0 else _multiply(rotation, part)
	var s: Array = _cross(rot, [channels[3], channels[4], channels[5]], 2.0)
	var second_cross: Array = _cross(rot, s, 1.0)
	var moved := []
	for i in 3:
		moved.append(pos[i] + (channels[3 + i] + s[i] * rot[3] + second_cross[i]))
	return [moved, _multiply(rot, rotation)]


func uniform(channel_seed: int, n: int) -> float:
	return (_scramble(_scramble(channel_seed + 0x9e3779b9) ^ _scramble(n)) + 0.5) / 2147483648.0 - 1.0


func gradient(channel_seed: int, x: float) -> float:
	var n: float = floor(x)
	var u: float = x - n
	var left: float = uniform(channel_seed, int(n)) * u
	var right: float = uniform(channel_seed, int(n) + 1) * (u - 1.0)
	var fade: float = u * u * u * (u * (u * 6.0 - 15.0) + 10.0)
	return 2.0 * (left + fade * (right - left))


# The sine; with `quarters_ahead` 1, the cosine.
func sine(degrees: float, quarters_ahead: int) -> float:
	var quarters: float = floor(degrees / 90.0 + 0.5)
	var x: float = (degrees - quarters * 90.0) * (PI / 180.0)
	var k: int = int(quarters) + quarters_ahead
	var sum: float = 1.0
	for n in range(19 - (k & 1), 1, -2):
		sum = 1.0 - sum * (x * x) / (n * (n - 1))
	var value: float = sum if k & 1 else x * sum
	return -value if k & 2 else value


# Godot 3's clamp, min and max round to 32 bits.
func _saturate(value: float) -> float:
	return 0.0 if value < 0.0 else (1.0 if value > 1.0 else value)


func _noise(channel: int, time: float) -> float:
	if noise == "perlin":
		return gradient(noise_seed + channel, frequency * time + PHASES[channel])
	var value: float = uniform(noise_seed + channel, int(floor(tick_rate * time + 0.5)))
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
	var x: float = exponent * (e + 2.0 * z * sum / LN2)
	x = x if x > -1100.0 else -1100.0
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
