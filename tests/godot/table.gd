# Plays every 2D scene in the project, and writes a table of its particles: in pixels, with Y up.
# usage: godot --headless --fixed-fps 60 --script table.gd -- OUTPUT
extends "census.gd"

const FRAMES: Array[int] = [3, 6, 15, 30, 60, 120, 240, 480]
const COLUMNS := "path engine time seeds alive x y sd_x sd_y size r g b a rot"
const ERRORS := "se_alive se_centre se_spread se_size se_colour"
# The figures that each standard error is the largest of.
const GROUPS: Array[Array] = [[0], [1, 2], [3, 4], [5], [6, 7, 8, 9]]
const PARTICLES := 4000  # in all the runs of a scene, within these two limits
const FEWEST_RUNS := 4
const MOST_RUNS := 32

var retired: Array[Node] = []


func _initialize() -> void:
	var table := FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
	table.store_line((COLUMNS + " " + ERRORS).replace(" ", "\t"))
	seed(1)
	await process_frame
	for path in scenes_in("res://"):
		await play(path, table)
	table.close()
	quit()


func scenes_in(folder: String) -> Array[String]:
	var found: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tscn"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found.append_array(scenes_in(folder.path_join(inner)))
	return found


func emitters_of(stage: Node) -> Array[Node]:
	return stage.find_children("*", "CPUParticles2D", true, false)


func play(path: String, table: FileAccess) -> void:
	var scene: PackedScene = load(path)
	var stages: Array[Node] = [add(scene)]
	var amount := 1.0
	for emitter: CPUParticles2D in emitters_of(stages[0]):
		amount += emitter.amount
	while stages.size() < clampf(PARTICLES / amount, FEWEST_RUNS, MOST_RUNS):
		stages.append(add(scene))
	for frame in range(2, FRAMES[-1] + 1):  # an emitter takes a step as it enters the tree
		await process_frame
		if frame in FRAMES:
			RenderingServer.frame_pre_draw.emit()
			var cells: Array = [path.trim_prefix("res://"), "godot", String.num(frame / 60.0, 4), stages.size()]
			table.store_line("\t".join(cells + summary(stages.map(sums_of))))
	for stage in stages:
		root.remove_child(stage)  # not freed, since add() counts on new multimeshes coming last
		retired.append(stage)
	await process_frame


func _finalize() -> void:
	for stage in retired:
		stage.free()


# The count, and the sums of x, y, their squares, width, colour as the screen shows it, and angle.
func sums_of(stage: Node) -> PackedFloat64Array:
	var sums := PackedFloat64Array()
	sums.resize(11)
	for emitter: CPUParticles2D in emitters_of(stage):
		if not emitter.is_visible_in_tree() or not emitter.is_processing_internal():
			continue
		var material := emitter.material as CanvasItemMaterial
		var columns := material.particles_anim_h_frames if material and material.particles_animation else 1
		for p: Array in particles_of(emitter):
			var color := Color(p[6], p[7], p[8], p[9]).clamp()
			var terms: Array = [1, p[0], p[1], p[0] ** 2, p[1] ** 2, p[3] / columns, color.r, color.g, color.b, color.a, p[5]]
			for i in terms.size():
				sums[i] += terms[i]
	return sums


func pooled(runs: Array) -> Array[float]:
	var means: Array[float] = []
	for i in 11:
		means.append(runs.reduce(func(sum: float, run: PackedFloat64Array) -> float: return sum + run[i], 0.0))
	for i in range(1, means.size()):
		means[i] /= maxf(means[0], 1)
	means[0] /= runs.size()
	for axis: int in [1, 2]:
		means[axis + 2] = sqrt(maxf(means[axis + 2] - means[axis] ** 2, 0))
	return means


# The figures of all the runs together, and their standard errors by leaving out one run at a time.
func summary(runs: Array) -> Array:
	var all := pooled(runs)
	var squares: Array[float] = []
	squares.resize(all.size())
	for left_out in runs.size():
		var others := pooled(runs.slice(0, left_out) + runs.slice(left_out + 1))
		for i in all.size():
			squares[i] += (others[i] - all[i]) ** 2 * (runs.size() - 1) / runs.size()
	var cells: Array = [] + all
	for group in GROUPS:
		cells.append(sqrt(group.map(func(i: int) -> float: return squares[i]).max()))
	return cells
