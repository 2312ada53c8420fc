# Plays the scene that test_engines.c describes, in Godot 3. Things face -Z here.
extends SceneTree

const Recorder = preload("retake/retake.gd")
const Json = preload("retake/retake_json.gd")

var recorder = Recorder.new()
var level = Spatial.new()
var camera = Camera.new()
var orange = unlit(Color("#ff8020"))
var triangle = ArrayMesh.new()
var hero
var hand
var bolt
var sun
var flash
var disco
var chameleon
var tick = 0


func _initialize():
	Engine.iterations_per_second = 64
	root.add_child(level)
	current_scene = level
	build_triangle()
	build_level()
	build_batches()
	hero = add(Spatial.new(), "Zoë's 勇者\\", Vector3())
	show(triangle, orange, "body", Vector3(), hero).rotation_degrees.y = 180
	hand = add(Spatial.new(), "hand", Vector3(-0.7, 0.2, -0.4), hero)
	hand.scale = Vector3(1, 2, 3)
	show(box(Vector3(0.1, 0.1, 0.1)), orange, "ring", Vector3(), hand)
	bolt = show(triangle, orange, "bolt", Vector3(0, 20, 0))
	add(camera, "camera", Vector3()).fov = 83.97442499163333
	recorder.folder = OS.get_environment("FOLDER")
	recorder.subject = hero
	recorder.shake.noise_seed = 7
	recorder.shake.noise = OS.get_environment("NOISE")
	recorder.shake.exponent = float(OS.get_environment("EXPONENT"))
	recorder.shake.max_offset = [0.1, 0.2, 0.3]
	level.add_child(recorder)
	connect("physics_frame", self, "play")


func unlit(color):
	var material = SpatialMaterial.new()
	material.flags_unshaded = true
	material.albedo_color = color
	return material


func box(size):
	var mesh = CubeMesh.new()
	mesh.size = size
	return mesh


func add(node, name, place, parent = level):
	node.name = name
	node.translation = place
	parent.add_child(node)
	return node


func show(mesh, material, name, place, parent = level):
	var node = add(MeshInstance.new(), name, place, parent)
	node.mesh = mesh
	node.material_override = material
	return node


# Fronts wind clockwise.
func build_triangle():
	var builder = SurfaceTool.new()
	builder.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner in [Vector3(0, 0, 0), Vector3(0, 4, 0), Vector3(4, 0, 0)]:
		builder.add_normal(Vector3(0.6, 0, 0.8))
		builder.add_bones([0, 0, 0, 0])
		builder.add_weights([1.0, 0.0, 0.0, 0.0])
		builder.add_vertex(corner)
	builder.commit(triangle)


func build_level():
	var air = WorldEnvironment.new()
	air.environment = Environment.new()
	air.environment.background_mode = Environment.BG_COLOR
	air.environment.background_color = Color("#102030")
	level.add_child(air)
	var image = Image.new()
	image.create_from_data(
		2, 2, false, Image.FORMAT_RGB8, [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0]
	)
	var paper = unlit(Color.white)
	paper.albedo_texture = ImageTexture.new()
	paper.albedo_texture.create_from_image(image, 0)
	var quad = QuadMesh.new()
	quad.size = Vector2(4, 4)
	show(quad, paper, "poster", Vector3(-10, 5, 0))
	show(triangle, orange, "sail", Vector3(-4, 3, 0))
	show(triangle, orange, "sail", Vector3(6, 3, 0)).rotation_degrees.y = 180
	show(triangle, orange, "sail", Vector3(12, 3, 0)).scale.x = -1
	show(triangle, null, "lit", Vector3(-9, -7, 0))
	show(triangle, null, "shaded", Vector3(-10, -7, 0)).scale.x = -1
	show(triangle, orange, "hidden", Vector3(-6, -2, 0)).hide()
	var shadow = show(triangle, orange, "unseen shadow", Vector3())
	shadow.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	sun = add(DirectionalLight.new(), "sun", Vector3())
	sun.rotation.y = atan2(1, 0.5)
	add(SpotLight.new(), "lamp", Vector3(3, 30, 0)).rotation_degrees.y = -90
	var skeleton = add(Skeleton.new(), "skeleton", Vector3(2, -8, 0))
	skeleton.add_bone("bone")
	skeleton.set_bone_rest(0, Transform(Basis(), Vector3(1, 0, 0)))
	skeleton.set_bone_pose(0, Transform(Basis(Vector3.BACK, PI / 2), Vector3(0, 2, 0)))
	show(triangle, orange, "skinned", Vector3(), skeleton)


func build_batches():
	var tile = box(Vector3(2, 2, 0.01))
	tile.material = unlit(Color("#2080ff"))
	var solid = add(CSGBox.new(), "solid", Vector3(9, -5, 0))
	solid.depth = 0.01
	solid.material = tile.material
	var grid = add(GridMap.new(), "grid", Vector3(10, -6, -1))
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, tile)
	grid.set_cell_item(1, 0, 0, 0)


func play():
	if tick > 128:
		finish()
		return
	if tick == 81:
		var seen = recorder.shaken(camera)
		var q = seen.basis.get_rotation_quat()
		say("seen", [seen.origin.x, seen.origin.y, seen.origin.z, q.x, q.y, q.z, q.w])
	var t = tick / 64.0
	var c = min(t, 1.5)
	hero.translation = Vector3(1 + 2 * t, 0.5 * t * t - 1, -t)
	hero.rotation_degrees = Vector3(-25 * t, 180 + 40 * t, 15 * t)
	hand.rotation_degrees = Vector3(-50 * t, 0, -20 * t)
	camera.translation = Vector3(-c, 0.5 * c, 10 + c)
	camera.rotation_degrees = Vector3(-5 * c, 10 * c, 3 * c)
	if tick < 96:
		bolt.visible = tick >= 16
		bolt.translation.x = 0 if tick < 48 else (5 if tick < 80 else 6)
	recorder.add_input("stick", 0.25 if tick < 64 else -0.5)
	recorder.add_input("mouse", 1.5, true)
	match tick:
		32:
			recorder.cut()
		48:
			recorder.teleport(bolt)
		64:
			recorder.add_trauma(0.6)
			recorder.add_event('say "hi"\n\t😀', hero, 2.5)
			recorder.target = hand
		96:
			bolt.free()
		100:
			recorder.add_trauma(0.1)
			recorder.add_trauma(0.2)
	if OS.get_environment("BAD_VALUES") and tick > 64 and tick < 96:
		recorder.add_trauma(-1)
		recorder.add_input("stick", NAN)
		bolt.translation.y = NAN
	if OS.get_environment("CHANGING"):
		change()
	tick += 1


func change():
	if tick == 0:
		flash = add(OmniLight.new(), "flash", Vector3(0, 40, 0))
		flash.omni_range = 4
		disco = add(OmniLight.new(), "disco", Vector3(0, 40, 0))
		chameleon = show(triangle, unlit(Color.red), "chameleon", Vector3(0, 40, 0)).material_override
	var fade = clamp((tick - 32) / 48.0, 0, 1)
	var is_red = tick < 16 or tick >= 96
	flash.light_energy = 0 if tick < 16 else 5 * (1 if is_red else 1 - fade)
	chameleon.albedo_color = Color.red if is_red else Color(0, 1 - fade, fade)
	disco.light_color = Color((tick % 16 + 0.5) / 16, ((tick >> 4) + 0.5) / 16, 1)
	sun.visible = tick >= 8


func finish():
	recorder.add_trauma(0.5)
	level.free()
	var shake = Recorder.Shake.new()
	shake.noise_seed = 7
	shake.max_offset = [0.1, 0.2, 0.3]
	shake.hit(1, 0.6)
	var view = shake.apply(1.25, [0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0])
	var numbers = [shake.uniform(0, 0), shake.uniform(7, 1), shake.uniform(7, -1)]
	numbers += [shake.uniform(4294967295, 123456789), shake.gradient(7, 0.5)]
	numbers += [shake.gradient(7, -2.25), shake.sine(1, 0), shake.sine(100, 1)]
	say("vectors", numbers + view[0] + view[1])
	quit()


func say(label, numbers):
	for number in numbers:
		label += " " + Json.text(number, true)
	print(label)
