# Plays every scene of a project, and then flies the attack that check-godot has made.
# usage: godot --path PROJECT --headless --fixed-fps 60 -s play.gd
extends SceneTree

const FRAMES := 240
const FLOATS := 20  # for each particle: 12 of transform, 4 of colour, 4 custom
const ATTACK := "res://effects/attack/frost_bolt.tscn"

var faults := 0


func _initialize() -> void:
	for warm_up in 2:
		await process_frame
	var paths := scenes_in("res://effects")
	for path in paths:
		await play(path)
	await hits_its_target()
	await follows_each_trajectory()
	await leaves_an_even_trail()
	await stops_when_told()
	print("played %d scenes, with %d faults" % [paths.size(), faults])
	quit(1 if faults > 0 else 0)


func expect(is_right: bool, what: String) -> void:
	if not is_right:
		faults += 1
		printerr("ERROR: ", what)


func scenes_in(folder: String) -> Array[String]:
	var found: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tscn"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found += scenes_in(folder.path_join(inner))
	return found


func add(path: String) -> Node:
	var effect := (load(path) as PackedScene).instantiate()
	root.add_child(effect)
	return effect


# Where the live particles below a node are, as the renderer has them.
func particles_in(node: Node) -> Array[Vector3]:
	var found: Array[Vector3] = []
	RenderingServer.frame_pre_draw.emit()
	for emitter: CPUParticles3D in node.find_children("*", "CPUParticles3D", true, false):
		if not emitter.is_processing_internal():
			continue
		var b := RenderingServer.multimesh_get_buffer(emitter.get_base())
		for i in range(0, b.size(), FLOATS):
			if Vector3(b[i], b[i + 4], b[i + 8]) != Vector3.ZERO:
				found.append(emitter.global_transform * Vector3(b[i + 3], b[i + 7], b[i + 11]))
	return found


func play(path: String) -> void:
	var effect := add(path)
	var has_shown := false
	for frame in FRAMES:
		await process_frame
		has_shown = has_shown or not particles_in(effect).is_empty()
		# Particles in 2D cannot be read back.
		for emitter: CPUParticles2D in effect.find_children("*", "CPUParticles2D", true, false):
			has_shown = has_shown or emitter.is_processing_internal()
	expect(has_shown, path + " shows nothing")
	effect.free()


func hits_its_target() -> void:
	var start := Vector3(50, 0, 50)
	var target := Vector3(30, 1, 50)
	var bolt := add(ATTACK) as Node3D
	var arrivals: Array[int] = []
	var ends: Array[int] = []
	bolt.position = start
	bolt.set(&"target", target)
	bolt.connect(&"arrived", func() -> void: arrivals.append(Engine.get_process_frames()))
	bolt.connect(&"finished", func() -> void: ends.append(Engine.get_process_frames()))
	for turn in 2:
		var launched := Engine.get_process_frames()
		for frame in 100:
			await process_frame
			expect(particles_in(bolt.get_node(^"splash")).is_empty(), "the splash is early")
			for at in particles_in(bolt):
				expect(absf(at.z - start.z) < 2, "a particle is off the way, at %s" % at)
		for frame in 22:
			await process_frame
		# 19.5 units at 10 a second.
		expect(arrivals.size() == turn + 1 and absi(arrivals[-1] - launched - 117) <= 2, "arrivals: %s" % [arrivals])
		var splash := particles_in(bolt.get_node(^"splash"))
		expect(not splash.is_empty() and splash[0].distance_to(target) < 1, "no splash at the target")
		for frame in FRAMES:
			await process_frame
		expect(ends.size() == turn + 1 and particles_in(bolt).is_empty(), "it does not finish once")
		bolt.call(&"play")
	bolt.free()


# Half way along 10 units, with a curve_scale of 2.
func follows_each_trajectory() -> void:
	for row: Array in [[1, Vector3(0, 0, 5)], [2, Vector3(0, 2, 5)], [3, Vector3(2, 0, 5)]]:
		var bolt := add(ATTACK)
		bolt.set(&"trajectory", row[0])
		bolt.set(&"start_offset", Vector3.ZERO)
		bolt.set(&"frequency", 36)
		for frame in 29:
			await process_frame
		var at := (bolt.get_node(^"flight") as Node3D).global_position
		expect(at.distance_to(row[1]) < 0.01, "trajectory %d passes %s" % [row[0], at])
		bolt.free()


# It flies 2 units in a frame, and its particles stay where they are born.
func leaves_an_even_trail() -> void:
	var bolt := add(ATTACK)
	bolt.set(&"speed", 120)
	bolt.set(&"target", Vector3(0, 1, 100))
	for emitter: CPUParticles3D in bolt.find_children("*", "CPUParticles3D", true, false):
		emitter.amount *= 16
		emitter.initial_velocity_min = 0
		emitter.initial_velocity_max = 0
	for frame in 10:
		await process_frame
	var filled := {}
	for at in particles_in(bolt):
		filled[floori(at.z * 2)] = true
	for half_unit in 40:
		expect(filled.has(half_unit), "the trail has a gap at %.1f" % (half_unit / 2.0))
	bolt.free()


func stops_when_told() -> void:
	var bolt := add(ATTACK)
	bolt.connect(&"arrived", func() -> void: expect(false, "it arrives after stop()"))
	for frame in 10:
		await process_frame
	bolt.call(&"stop")
	for frame in 120:
		await process_frame
	expect(particles_in(bolt).is_empty(), "it goes on after stop()")
	bolt.free()
