# Plays every scene in the project's top folder, in 2D or 3D, and writes its particles' figures as JSON.
# usage: godot --headless --fixed-fps 60 --script census.gd -- OUTPUT RUNS SECONDS...
extends SceneTree

var meshes := {}


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var runs := int(arguments[1])
	var stages := {}
	var results := {}
	seed(1)
	await process_frame
	for file in DirAccess.get_files_at("res://"):
		if file.ends_with(".tscn"):
			results[file.get_basename()] = []
			stages[file.get_basename()] = range(runs).map(func(_run): return add(load(file)))
	var frames := 1  # an emitter takes a step as it enters the tree
	for seconds in arguments.slice(2):
		while frames < roundi(float(seconds) * 60):
			await process_frame
			frames += 1
		RenderingServer.frame_pre_draw.emit()
		for name in stages:
			results[name].append(figures(stages[name]))
	FileAccess.open(arguments[0], FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


# A 2D emitter does not tell its multimesh. Those are numbered in order, so it lies between two of ours.
func add(scene: PackedScene, parent: Node = root) -> Node:
	var before := RenderingServer.multimesh_create()
	var stage := scene.instantiate()
	var after := RenderingServer.multimesh_create()
	var index := before.get_id() & 0xffffffff
	var serial := before.get_id() >> 32
	parent.add_child(stage)
	for emitter in stage.find_children("*", "CPUParticles2D", true, false):
		index += 1
		meshes[emitter] = range(serial, after.get_id() >> 32).map(func(n): return rid_from_int64(n << 32 | index))
	return stage


func buffer_of(emitter: Node) -> PackedFloat32Array:
	if emitter is CPUParticles3D:
		return RenderingServer.multimesh_get_buffer(emitter.get_base())
	var found := PackedFloat32Array()
	Engine.print_error_messages = false
	for mesh in meshes[emitter]:
		if found.is_empty():
			found = RenderingServer.multimesh_get_buffer(mesh)
	Engine.print_error_messages = true
	return found


# Each is x, y, z, width, height, clockwise degrees, and RGBA. In 2D they are pixels, with y turned up.
func particles_of(emitter: Node) -> Array:
	var b := buffer_of(emitter)
	var found := []
	if emitter is CPUParticles3D:
		for i in range(0, b.size(), 20):
			var at: Vector3 = emitter.global_transform * Vector3(b[i + 3], b[i + 7], b[i + 11])
			found.append([at.x, at.y, at.z, b[i], b[i + 5], rad_to_deg(b[i + 16])] + Array(b.slice(i + 12, i + 16)))
		return found.filter(func(p): return p[3] > 2e-5)
	var sprite: Vector2 = emitter.texture.get_size() if emitter.texture else Vector2.ONE
	for i in range(0, b.size(), 16):
		var at := Vector2(b[i + 3], b[i + 7])
		var across := Vector2(b[i], b[i + 4])
		if emitter.local_coords:
			at = emitter.global_transform * at
		if across.length() > 2e-5:
			found.append([at.x, -at.y, 0, across.length() * sprite.x, Vector2(b[i + 1], b[i + 5]).length() * sprite.y,
				rad_to_deg(across.angle())] + Array(b.slice(i + 8, i + 12)))
	return found


func figures(stages: Array) -> Dictionary:
	var all := []
	for stage in stages:
		for emitter in stage.find_children("*", "CPUParticles2D") + stage.find_children("*", "CPUParticles3D"):
			if emitter.is_visible_in_tree() and emitter.is_processing_internal():
				all += particles_of(emitter)
	var result := {"alive": float(all.size()) / stages.size()}
	var names := ["x", "y", "z", "width", "height", "angle", "red", "green", "blue", "alpha"]
	for i in names.size():
		var sum := 0.0
		var squares := 0.0
		for particle in all:
			sum += particle[i] / all.size()
			squares += particle[i] ** 2 / all.size()
		result[names[i]] = sum
		result["sd_" + names[i]] = sqrt(maxf(squares - sum * sum, 0))
	return result
