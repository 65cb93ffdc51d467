# Times Godot's CPUParticles3D on scenes, and prints "timed", the particle steps, and their seconds.
# usage: godot --headless --fixed-fps 40 -s particles.gd -- COPIES STEPS SCENE...
extends SceneTree

const FLOATS_OF_A_PARTICLE := 20
const COUNTS := 8


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var steps := arguments[1].to_int()
	for path in arguments.slice(2):
		var scene: PackedScene = load(path)
		for copy in arguments[0].to_int():
			root.add_child(scene.instantiate())

	# As many steps again come first, to fill the pools.
	await play(steps)
	# Only Godot's own work is timed, and not the scenes' script.
	for effect in root.get_children():
		effect.set_process(false)
	var seconds := 0.0
	var particle_steps := 0
	var stretch := floori(steps / float(COUNTS))
	for count in COUNTS:
		seconds += await play(stretch)
		particle_steps += alive() * stretch
	print("timed ", particle_steps, " ", seconds)
	quit()


func play(steps: int) -> float:
	var start := Time.get_ticks_usec()
	for step in steps:
		await process_frame
	return (Time.get_ticks_usec() - start) / 1e6


# A particle that is not alive has a basis of zeros.
func alive() -> int:
	var count := 0
	RenderingServer.frame_pre_draw.emit()
	for node: CPUParticles3D in root.find_children("*", "CPUParticles3D", true, false):
		if not node.is_processing_internal() or not node.is_visible_in_tree():
			continue
		var buffer := RenderingServer.multimesh_get_buffer(node.get_base())
		for i in range(0, buffer.size(), FLOATS_OF_A_PARTICLE):
			if Vector3(buffer[i], buffer[i + 4], buffer[i + 8]) != Vector3.ZERO:
				count += 1
	return count
