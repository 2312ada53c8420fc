# Records a Godot 4 scene (4.1 on) for Retake: a log, and a .glb for each mesh. See docs/engines.md.
# Put it on a Node in the level, with the scripts of engines/godot/ in its folder. It records until
# that node leaves the tree.
extends "retake_scene.gd"

@export var scene_path: NodePath  ## Empty is the whole viewport.
@export var camera_path: NodePath  ## Empty is whichever camera is current.
@export var subject_path: NodePath
@export var folder: String = ""  ## Empty is a new one in user://retake.
@export var on_physics_ticks: bool = true  ## Or else on drawn frames.


func _init() -> void:
	shake.tick_rate = Engine.physics_ticks_per_second


func _ready() -> void:
	process_priority = 1 << 30  # after everything else has moved
	process_physics_priority = 1 << 30
	if folder == "":
		folder = "user://retake/%d" % int(Time.get_unix_time_from_system() * 1000.0)
	_start(folder, [scene_path, camera_path, subject_path], on_physics_ticks)
	RenderingServer.frame_pre_draw.connect(_apply_shake)


func _open_folder(path: String) -> DirAccess:
	return DirAccess.open(path)


func _open_file(in_folder: String, file_name: String) -> FileAccess:
	DirAccess.make_dir_recursive_absolute(in_folder)
	return FileAccess.open(in_folder.path_join(file_name), FileAccess.WRITE)


func _transform_of(pos: Array, rot: Array) -> Transform3D:
	var rotation := Quaternion(rot[0], rot[1], rot[2], rot[3])
	return Transform3D(Basis(rotation), Vector3(pos[0], pos[1], pos[2]))


func _is_3d(node) -> bool:
	return node is Node3D


func _is_top_level(node: Node3D) -> bool:
	return node.top_level


func _current_camera() -> Camera3D:
	return get_viewport().get_camera_3d()


func _set_render_transform(camera: Camera3D, pose: Transform3D) -> void:
	RenderingServer.camera_set_transform(camera.get_camera_rid(), pose)


func _has_colors(multimesh: MultiMesh) -> bool:
	return multimesh.use_colors


func _surface_material(node: MeshInstance3D, surface: int) -> Material:
	if surface >= node.get_surface_override_material_count():
		return null
	return node.get_surface_override_material(surface)


func _image_of(texture: Texture2D) -> Image:
	return texture.get_image()


func _standard_material(material) -> BaseMaterial3D:
	return material if material is BaseMaterial3D else StandardMaterial3D.new()


func _emission_energy(material: BaseMaterial3D) -> float:
	return material.emission_energy_multiplier


func _render_state(material: BaseMaterial3D) -> Dictionary:
	var is_cut_out: bool = material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	var nearest := [
		BaseMaterial3D.TEXTURE_FILTER_NEAREST,
		BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS,
		BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS_ANISOTROPIC
	]
	return {
		"back_side": material.cull_mode == BaseMaterial3D.CULL_FRONT,
		"two_sided": material.cull_mode == BaseMaterial3D.CULL_DISABLED,
		"cutoff": material.alpha_scissor_threshold if is_cut_out else 0.0,
		"blended": material.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED,
		"unlit": material.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED,
		"pixelated": material.texture_filter in nearest,
		"emission_energy": _emission_energy(material)
	}


# The header's keys for what is behind everything, and for the light in shadow.
func _sky(camera: Camera3D) -> Dictionary:
	var world: World3D = get_viewport().find_world_3d()
	var environment: Environment = world.environment
	if not environment:
		environment = world.fallback_environment
	if camera and camera.environment:
		environment = camera.environment
	var header := {}
	if not environment or environment.background_mode == Environment.BG_CLEAR_COLOR:
		header["background"] = RenderingServer.get_default_clear_color()
	elif environment.background_mode == Environment.BG_COLOR:
		header["background"] = environment.background_color
	elif environment.sky and environment.sky.sky_material is ProceduralSkyMaterial:
		header["zenith"] = environment.sky.sky_material.get("sky_top_color")
		header["horizon"] = environment.sky.sky_material.get("sky_horizon_color")
	if environment and environment.ambient_light_source == Environment.AMBIENT_SOURCE_COLOR:
		# The energy is linear, and the colour is not.
		var gain: float = pow(environment.ambient_light_energy, 1.0 / 2.2)
		header["ambient"] = environment.ambient_light_color * gain
	return header
