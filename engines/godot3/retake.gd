# Records a Godot 3 scene for Retake: a log, and a .glb for each mesh. See docs/engines.md.
# Put it on a Node in the level, with the scripts of engines/godot/ in its folder. It records until
# that node leaves the tree.
extends "retake_scene.gd"

export var scene_path: NodePath  # empty is the whole viewport
export var camera_path: NodePath  # empty is whichever camera is current
export var subject_path: NodePath
export var folder: String = ""  # empty is a new one in user://retake
export var on_physics_ticks: bool = true  # or else on drawn frames


func _init() -> void:
	shake.tick_rate = Engine.iterations_per_second


func _ready() -> void:
	process_priority = 1 << 30  # after everything else has moved
	if folder == "":
		folder = "user://retake/%d" % OS.get_system_time_msecs()
	_start(folder, [scene_path, camera_path, subject_path], on_physics_ticks)
	var _error: int = VisualServer.connect("frame_pre_draw", self, "_apply_shake")


func _open_folder(path: String) -> Directory:
	var directory := Directory.new()
	return directory if directory.open(path) == OK else null


func _open_file(in_folder: String, file_name: String) -> File:
	var file := File.new()
	var _error: int = Directory.new().make_dir_recursive(in_folder)
	return file if file.open(in_folder.plus_file(file_name), File.WRITE) == OK else null


func _transform_of(pos: Array, rot: Array) -> Transform:
	return Transform(Basis(Quat(rot[0], rot[1], rot[2], rot[3])), Vector3(pos[0], pos[1], pos[2]))


func _is_3d(node) -> bool:
	return node is Spatial


func _is_top_level(node: Spatial) -> bool:
	return node.is_set_as_toplevel()


func _current_camera() -> Camera:
	return get_viewport().get_camera()


func _set_render_transform(camera: Camera, pose: Transform) -> void:
	VisualServer.camera_set_transform(camera.get_camera_rid(), pose)


func _has_colors(multimesh: MultiMesh) -> bool:
	return multimesh.color_format != MultiMesh.COLOR_NONE


func _surface_material(node: MeshInstance, surface: int) -> Material:
	return node.get_surface_material(surface) if surface < node.get_surface_material_count() else null


func _image_of(texture: Texture) -> Image:
	return texture.get_data()


func _standard_material(material) -> SpatialMaterial:
	return material if material is SpatialMaterial else SpatialMaterial.new()


func _emission_energy(material: SpatialMaterial) -> float:
	return material.emission_energy


func _render_state(material: SpatialMaterial) -> Dictionary:
	var texture: Texture = material.albedo_texture
	var is_cut_out: bool = material.params_use_alpha_scissor
	return {
		"back_side": material.params_cull_mode == SpatialMaterial.CULL_FRONT,
		"two_sided": material.params_cull_mode == SpatialMaterial.CULL_DISABLED,
		"cutoff": material.params_alpha_scissor_threshold if is_cut_out else 0.0,
		"blended": material.flags_transparent,
		"unlit": material.flags_unshaded,
		"pixelated": texture != null and texture.flags & Texture.FLAG_FILTER == 0,
		"emission_energy": _emission_energy(material)
	}


# The header's keys for what is behind everything, and for the light in shadow.
func _sky(camera: Camera) -> Dictionary:
	var world: World = get_viewport().find_world()
	var environment: Environment = world.environment
	if not environment:
		environment = world.fallback_environment
	if camera and camera.environment:
		environment = camera.environment
	var header := {}
	if not environment or environment.background_mode == Environment.BG_CLEAR_COLOR:
		header["background"] = ProjectSettings.get_setting("rendering/environment/default_clear_color")
	elif environment.background_mode in [Environment.BG_COLOR, Environment.BG_COLOR_SKY]:
		header["background"] = environment.background_color
	elif environment.background_sky is ProceduralSky:
		header["zenith"] = environment.background_sky.get("sky_top_color")
		header["horizon"] = environment.background_sky.get("sky_horizon_color")
	if environment and not environment.background_mode in [Environment.BG_SKY, Environment.BG_COLOR_SKY]:
		# The energy is linear, and the colour is not.
		var gain: float = pow(environment.ambient_light_energy, 1.0 / 2.2)
		header["ambient"] = environment.ambient_light_color * gain
	return header
