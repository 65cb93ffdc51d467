# Uses scenes as a game does. It runs each function named test_*, and writes their faults as JSON.
# usage: godot --headless --fixed-fps 60 --script interface.gd -- OUTPUT
extends "census.gd"

const FAR := Vector3(100, 0, 0)
const PIXELS := 32.0  # in a unit

var faults := {}
var test := ""
var stage: Node
var retired: Array[Node] = []


class Particle:
	var at: Vector3  # in units, with Y up
	var width: float
	var color: Color


func _initialize() -> void:
	seed(1)
	Engine.physics_ticks_per_second = 25
	await frames(2)
	for method in get_method_list():
		if method.name.begins_with("test_"):
			test = method.name
			faults[test] = []
			stage = Node.new()
			root.add_child(stage)
			await call(test)
			paused = false
			physics_interpolation = false
			root.remove_child(stage)  # not freed, since add() counts on new multimeshes coming last
			retired.append(stage)
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(JSON.stringify(faults))
	quit()


func _finalize() -> void:
	for node in retired:
		node.free()


func expect(is_right: bool, what: String) -> void:
	if not is_right:
		faults[test].append(what)


func expect_near(found: Variant, wanted: Variant, leeway: float, what: String) -> void:
	var off: float = (found - wanted).length() if found is Vector3 else absf(found - wanted)
	expect(off <= leeway, "%s is %s, not %s" % [what, found, wanted])


func frames(count: int) -> void:
	for frame in count:
		await process_frame


func spawn(name: String, parent: Node = stage) -> Node:
	return add(load("res://%s.tscn" % name), parent)


func place(effect: Node, at: Vector3) -> void:
	effect.global_position = at if effect is Node3D else Vector2(at.x, -at.y) * PIXELS


# A list that grows each time that the signal is sent.
func record(sent: Signal) -> Array[int]:
	var times: Array[int] = []
	sent.connect(func() -> void: times.append(Engine.get_process_frames()))
	return times


func emitters_of(node: Node) -> Array[Node]:
	return node.find_children("*", "CPUParticles2D", true, false) + node.find_children("*", "CPUParticles3D", true, false)


func particles(node: Node) -> Array[Particle]:
	var found: Array[Particle] = []
	RenderingServer.frame_pre_draw.emit()
	for emitter in emitters_of(node):
		if not emitter.is_processing_internal():
			continue
		for row: Array in particles_of(emitter):
			var particle := Particle.new()
			var is_flat := emitter is CPUParticles2D
			particle.at = Vector3(row[0], row[1], row[2]) / (PIXELS if is_flat else 1.0)
			particle.width = row[3] / PIXELS if is_flat else row[3]
			if not is_flat or emitter.local_coords:
				particle.width *= emitter.global_transform.get_scale().x if is_flat else emitter.global_basis.get_scale().x
			particle.color = Color(row[6], row[7], row[8], row[9])
			found.append(particle)
	return found


func centre(node: Node) -> Vector3:
	var all := particles(node)
	var sum := Vector3.ZERO
	for particle in all:
		sum += particle.at
	return sum / all.size()


func expect_all_near(node: Node, at: Vector3, leeway: float) -> void:
	var all := particles(node)
	var strays := all.filter(func(p: Particle) -> bool: return p.at.distance_to(at) > leeway)
	expect(not all.is_empty() and strays.is_empty(), "%s: %d of %d are astray" % [node.name, strays.size(), all.size()])


func expect_color(node: Node, wanted: Color) -> void:
	var all := particles(node)
	expect(not all.is_empty(), "%s shows nothing" % node.name)
	for particle in all:
		var off := particle.color - wanted
		if Vector4(off.r, off.g, off.b, off.a).length() > 0.06:
			expect(false, "%s is %s, not %s" % [node.name, particle.color, wanted])
			return


func test_it_can_be_placed_after_it_is_added() -> void:
	for name: String in ["burst", "burst_2d", "fire", "fire_2d", "fire_ticked"]:
		var effect := spawn(name)
		place(effect, FAR)
		await frames(4)
		expect_all_near(effect, FAR, 2)
		effect.restart()
		place(effect, -FAR)
		await frames(4)
		expect_all_near(effect, -FAR, 2)


func test_a_burst_finishes_once_each_time() -> void:
	for name: String in ["burst", "burst_2d"]:
		var effect := spawn(name)
		var ends := record(effect.finished)
		for turn in 2:
			await frames(25)
			expect(effect.is_playing() and ends.size() == turn and particles(effect).size() == 10, name + " ends early")
			await frames(15)
			expect(not effect.is_playing() and ends.size() == turn + 1, name + " does not finish once")
			expect(not effect.has_arrived(), name + " has arrived")
			effect.play()


func test_a_steady_effect_finishes_only_when_stopped() -> void:
	for name: String in ["fire", "fire_2d", "fire_ticked"]:
		for is_seen: bool in [true, false]:
			var effect := spawn(name)
			var ends := record(effect.finished)
			effect.visible = is_seen
			await frames(90)
			effect.stop()
			await frames(15)
			expect(ends.is_empty(), name + " ends early")
			await frames(25)
			expect(ends.size() == 1, name + " does not finish once")


func test_particles_that_never_die_end_when_it_is_stopped() -> void:
	for is_seen: bool in [true, false]:
		var glow := spawn("glow")
		var ends := record(glow.finished)
		glow.visible = is_seen
		await frames(30)
		expect(ends.is_empty() and (not is_seen or particles(glow).size() == 1), "it does not last")
		glow.stop()
		await frames(8)
		expect(ends.size() == 1 and particles(glow).is_empty(), "it stays")


func test_it_can_be_stopped_before_it_begins() -> void:
	for name: String in ["fire", "bolt"]:
		var effect := spawn(name)
		var ends := record(effect.finished)
		effect.stop()
		await frames(2)
		expect(ends.size() == 1 and particles(effect).is_empty(), name + " plays")


func test_without_autoplay_it_waits() -> void:
	var effect: Node = load("res://fire.tscn").instantiate()
	effect.autoplay = false
	stage.add_child(effect)
	await frames(5)
	expect(not effect.is_playing() and particles(effect).is_empty(), "it plays")
	stage.remove_child(effect)
	effect.play()
	await frames(2)
	stage.add_child(effect)
	await frames(5)
	expect(not particles(effect).is_empty(), "play() outside the tree is forgotten")


func test_an_effect_that_shows_nothing_can_loop() -> void:
	var effect := spawn("nothing")
	var ends := record(effect.finished)
	effect.finished.connect(effect.play)
	await frames(10)
	expect(ends.size() >= 5, "it finished %d times" % ends.size())


func test_scale_acts_on_sizes_and_forces() -> void:
	for name: String in ["burst", "burst_2d", "burst_local"]:
		var plain := spawn(name)
		var large := spawn(name)
		large.scale *= 3
		await frames(20)
		expect_near(centre(large), centre(plain) * 3, 0.01, name + "'s centre")
		expect_near(particles(large)[0].width, 3 * particles(plain)[0].width, 0.01, name + "'s width")
		large.scale /= 3
		await frames(2)
		expect_near(particles(large)[0].width, particles(plain)[0].width, 0.01, name + "'s width, scaled back,")


func test_it_can_grow_from_nothing() -> void:
	for name: String in ["attack", "fire", "fire_2d"]:
		var effect := spawn(name)
		var whole: Variant = effect.scale
		effect.scale = whole * 0
		await frames(2)
		effect.scale = whole
		await frames(2)
		expect_near(particles(effect)[0].width, 0.5, 0.001, name + "'s width")


func test_team_color_is_red_until_set_and_is_each_instances_own() -> void:
	for name: String in ["team", "team_2d", "team_ticked"]:
		var unset := spawn(name)
		var blue := spawn(name)
		blue.team_color = Color.BLUE
		await frames(10)
		expect_color(unset, Color(1, 0, 0, 0.5))
		expect_color(blue, Color(0, 0, 1, 0.5))
		blue.team_color = Color(0, 1, 1, 0.1)
		await frames(2)
		expect_color(blue, Color(0, 1, 1, 0.5))


func test_team_color_fades_to_the_effects_own() -> void:
	var effect: Node = load("res://team_to_red.tscn").instantiate()
	effect.team_color = Color.BLUE
	stage.add_child(effect)
	await frames(15)
	expect_color(effect, Color(0.5, 0, 0.5))


func test_speed_scale_acts_on_all_of_it() -> void:
	var plain := spawn("burst")
	var fast := spawn("burst")
	var frozen := spawn("burst")
	var bolt := spawn("bolt")
	var start := Engine.get_process_frames()
	var ends := [record(plain.finished), record(fast.finished), record(frozen.finished), record(bolt.arrived)]
	fast.speed_scale = 2
	bolt.speed_scale = 0.5
	await frames(5)
	frozen.speed_scale = 0
	await frames(60)
	expect_near(ends[1][0] - start, (ends[0][0] - start) / 2.0, 3, "the fast one's length")
	expect(ends[2].is_empty() and particles(frozen).size() == 10, "the frozen one plays")
	expect_near(ends[3][0] - start, 60, 2, "the slow flight's length")


func test_a_pause_holds_it() -> void:
	var bolt := spawn("bolt")
	await frames(10)
	paused = true
	var before := centre(bolt)
	await frames(60)
	expect_near(centre(bolt), before, 0, "the trail")
	paused = false
	await frames(15)
	expect(not bolt.has_arrived(), "the pause counts as flight")
	await frames(8)
	expect(bolt.has_arrived(), "it does not go on")


func test_a_duplicate_is_aimed_only_if_its_model_is() -> void:
	var model: Node3D = load("res://bolt.tscn").instantiate()
	var unaimed: Node3D = model.duplicate()
	model.target = Vector3(0, 0, 10)
	var aimed: Node3D = model.duplicate()
	retired.append(model)
	for bolt: Node3D in [unaimed, aimed]:
		bolt.position = Vector3(4, 0, 0)
		stage.add_child(bolt)
	await frames(40)
	expect_near(unaimed.get_node(^"flight").global_position, Vector3(4, 0, 10), 0.01, "the unaimed one's end")
	expect_near(aimed.get_node(^"flight").global_position, Vector3(0, 0, 10), 0.01, "the aimed one's end")


func test_a_duplicate_of_one_in_flight_plays_as_that_did() -> void:
	var bolt := spawn("bolt")
	bolt.scale *= 2
	bolt.team_color = Color.GREEN
	bolt.target = Vector3(10, 0, 0)
	await frames(20)
	var then := particles(bolt)
	var middle := centre(bolt)
	var copy := bolt.duplicate()
	stage.add_child(copy)
	await frames(20)
	expect_near(centre(copy), middle, 0.05, "its centre")
	expect_near(particles(copy).size(), then.size(), 0, "its count")
	expect_near(particles(copy)[0].width, then[0].width, 0.001, "its width")
	expect_color(copy, Color.GREEN)


func test_a_pool_can_add_it_again() -> void:
	for interpolates: bool in [false, true]:
		physics_interpolation = interpolates
		var pool := Node3D.new()
		stage.add_child(pool)
		for name: String in ["bolt", "burst", "fire"]:
			var effect := spawn(name, pool)
			var arrivals := record(effect.arrived)
			for turn in 3:
				place(effect, FAR * turn)
				expect(not effect.has_arrived(), "it has arrived already")
				await frames(3)
				expect_all_near(effect, FAR * turn, 3)
				await frames(32)
				expect(effect.has_arrived() == (name == "bolt"), name + " is wrong about its arrival")
				pool.remove_child(effect)
				await frames(turn)
				pool.add_child(effect)
			expect(arrivals.size() == (3 if name == "bolt" else 0), "%s arrives %d times" % [name, arrivals.size()])


func test_a_flight_and_its_splash_do_not_follow_the_shooter() -> void:
	var bolt := spawn("attack")
	bolt.target = Vector3(10, 0, 0)
	await frames(5)
	while not bolt.has_arrived():
		bolt.position.z += 1
		await process_frame
	bolt.position.z += 50
	await frames(5)
	expect_all_near(bolt.get_node(^"flight"), Vector3(5, 0, 0), 5.1)
	expect_all_near(bolt.get_node(^"splash"), Vector3(10, 0, 0), 1)


func test_stop_ends_a_splash_too() -> void:
	var bolt := spawn("attack")
	await frames(90)
	expect(bolt.has_arrived() and bolt.is_playing(), "the steady splash is not playing")
	bolt.stop()
	await frames(40)
	expect(bolt.has_arrived() and not bolt.is_playing(), "it goes on")


func test_it_flies_in_2d() -> void:
	var bolt := spawn("bolt_2d")
	place(bolt, Vector3(5, 0, 0))
	bolt.target = Vector2(15 * PIXELS, 0)
	bolt.trajectory = 2
	bolt.curve_scale = 2
	await frames(14)
	var at: Vector2 = bolt.get_node(^"flight").global_position / PIXELS
	expect_near(Vector3(at.x, -at.y, 0), Vector3(10, 2, 0), 0.01, "the top of its arch")
	await frames(17)
	expect(bolt.has_arrived(), "it does not arrive")


func test_an_unaimed_flight_goes_along_the_roots_axes_in_2d() -> void:
	var bolt := spawn("bolt_2d")
	bolt.rotation_degrees = -90
	bolt.target = Vector2(10 * PIXELS, 0)
	bolt.is_aimed = false
	await frames(40)
	var at: Vector2 = bolt.get_node(^"flight").global_position / PIXELS
	expect_near(Vector3(at.x, -at.y, 0), Vector3(0, 10, 0), 0.01, "its end")


func test_a_mirrored_parent_does_not_turn_a_flight_upside_down() -> void:
	var unit := Node3D.new()
	unit.scale.x = -1
	stage.add_child(unit)
	var bolt := spawn("bolt", unit)
	await frames(5)
	expect_near(emitters_of(bolt)[0].global_basis.y, Vector3.UP, 0.001, "its up")
	expect_near(emitters_of(bolt)[0].global_basis.z, Vector3.BACK, 0.001, "its heading")


func test_a_handler_can_play_it_again() -> void:
	var bolt := spawn("attack")
	var arrivals := record(bolt.arrived)
	var ends := record(bolt.finished)
	bolt.arrived.connect(bolt.restart)
	await frames(100)
	expect(arrivals.size() == 3 and ends.is_empty(), "it arrives %d times" % arrivals.size())


func test_a_shot_that_is_fired_frozen_or_paused_waits() -> void:
	var frozen := spawn("bolt")
	frozen.speed_scale = -1
	await frames(5)
	paused = true
	var held := spawn("bolt")
	await frames(5)
	expect_near(frozen.get_node(^"flight").global_position, Vector3.ZERO, 0, "the frozen one")
	expect_near(held.get_node(^"flight").global_position, Vector3.ZERO, 0, "the paused one")
	paused = false
	frozen.speed_scale = 1
	await frames(33)
	expect(frozen.has_arrived() and held.has_arrived(), "they do not go on")


func test_a_target_that_is_no_vector_launches_nothing() -> void:
	for wrong: Variant in [null, stage, Vector2.ONE]:
		var bolt := spawn("bolt")
		var ends := record(bolt.finished)
		bolt.target = wrong
		await frames(3)
		expect(ends.size() == 1 and not bolt.has_arrived(), "it flies to %s" % [wrong])


# A spiral of radius 0.3 turns 143 degrees in a tick, and bears four particles or one in each.
func test_a_fast_spiral_is_as_wide_as_in_glest() -> void:
	for row: Array in [["zigzag", 0.18], ["spiral", 0.28]]:
		var bolt := spawn(row[0])
		await frames(22)
		var all := particles(bolt)
		var sum := 0.0
		expect(all.any(func(p: Particle) -> bool: return p.at.length() < 0.2), row[0] + " has none at its start")
		for particle in all:
			sum += Vector2(particle.at.x, particle.at.y).length()
		expect_near(sum / all.size(), row[1], 0.02, row[0] + "'s distance from the line")


# Physics takes fewer steps than there are frames, so it is drawn between two places.
func add_walker() -> Node3D:
	var unit := Node3D.new()
	physics_interpolation = true
	stage.add_child(unit)
	unit.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(unit, "position:y", 100, 10)
	return unit


func test_physics_interpolation_moves_no_particle() -> void:
	var unit := add_walker()
	var fire := spawn("fire", unit)
	spawn("bolt", unit)
	spawn("bolt")
	await frames(6)
	for frame in 12:
		var drawn := unit.get_global_transform_interpolated().origin
		await process_frame
		expect_near(emitters_of(fire)[0].global_position, drawn, 0.001, "the fire")
		for emitter: Node3D in emitters_of(stage):
			expect_near(emitter.get_global_transform_interpolated().origin, emitter.global_position, 0.001, "its drawing")


func test_physics_interpolation_leaves_no_particle_behind() -> void:
	var unit := add_walker()
	var bolt := spawn("attack", unit)
	for target: Vector3 in [Vector3(10, 0, 0), Vector3(-10, 0, 0)]:
		bolt.target = target
		bolt.play()
		await frames(3)
		expect_all_near(bolt, unit.position, 3)
		await bolt.arrived
		await frames(3)
		expect_all_near(bolt.get_node(^"splash"), target, 0.01)
