# The engine's values as JSON. Its own writer keeps too few digits, and leaves control characters
# as they are. For Godot 3 and 4.

const MAX_MAGNITUDE := 1e15  # of any number in a log


# The nearest number that nine decimals hold.
static func rounded(number: float) -> float:
	return round(number * 1e9) / 1e9


# Numbers get nine decimals, unless they must be read back to the bit.
static func text(value, is_exact: bool = false) -> String:
	if value is float:
		if not abs(value) <= MAX_MAGNITUDE:
			return "0"
		if is_exact and value != rounded(value):
			return _all_digits(value)
		return ("%.9f" % value).rstrip("0").rstrip(".")
	if value is String:
		return _quote(value)
	if value is Vector3:
		return text([value.x, value.y, value.z])
	if value is Color:
		var bytes := []
		for i in 3:
			bytes.append(int(clamp(value[i], 0.0, 1.0) * 255.0 + 0.5))
		return '"#%02x%02x%02x"' % bytes
	var parts := ""
	if value is Dictionary:
		for key in value:
			parts += ',"' + key + '":' + text(value[key], is_exact)
		return "{" + parts.trim_prefix(",") + "}"
	if value is Array:
		for item in value:
			parts += "," + text(item, is_exact)
		return "[" + parts.trim_prefix(",") + "]"
	return "null" if typeof(value) == TYPE_NIL else str(value).to_lower()


# A transform as [position, quaternion, scale]. A mirror is a scale below 0 on all three axes.
# The engine's own conversions complain of a basis that is flattened or sheared.
static func decompose(pose) -> Array:
	var basis: Basis = pose.basis
	var volume: float = basis.determinant()
	var handedness: float = -1.0 if volume < 0.0 else 1.0
	var size: Vector3 = Vector3(basis.x.length(), basis.y.length(), basis.z.length()) * handedness
	if volume == 0.0:
		return [pose.origin, [0, 0, 0, 1], size]
	var x: Vector3 = basis.x / size.x
	var y: Vector3 = basis.y / size.y
	var z: Vector3 = basis.z / size.z
	# Row i is the quaternion times four times its own part i. The largest is the most exact.
	var rows := [
		[1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
		[x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
		[x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
		[y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z]
	]
	var best: int = 3
	for i in 3:
		if rows[i][i] > rows[best][best]:
			best = i
	var q: Array = rows[best]
	var length: float = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])
	return [pose.origin, [q[0] / length, q[1] / length, q[2] / length, q[3] / length], size]


# Godot 3 prints 16 decimals at most. This multiplies the fraction out in whole numbers.
static func _all_digits(number: float) -> String:
	var limbs := []  # of 30 bits each, the least first
	var rest: float = abs(number) - floor(abs(number))
	while rest > 0.0:
		rest *= 1 << 30
		limbs.push_front(int(rest))
		rest -= floor(rest)
	var digits := ""
	while limbs and digits.lstrip("0").length() < 18:
		var carry: int = 0
		for i in limbs.size():
			carry += limbs[i] * 1000000000
			limbs[i] = carry & 0x3fffffff
			carry >>= 30
		digits += "%09d" % carry
	return ("-" if number < 0.0 else "") + str(int(abs(number))) + "." + digits + "0"


static func _quote(plain: String) -> String:
	var escaped: String = plain.replace("\\", "\\\\").replace('"', '\\"')
	if escaped.strip_escapes() != escaped:
		for code in range(1, 32):
			escaped = escaped.replace(char(code), "\\" + "u%04x" % code)
	return '"unnamed"' if plain == "" else '"' + escaped + '"'
