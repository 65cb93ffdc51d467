extends Node
## Plays a particle effect that psconv wrote, in 2D or 3D. See pskit-godot(5).
##
## It goes by the metadata of the emitters and models below it. What it must know of a change
## that it has made to one is kept there too, so that a duplicate knows it as well.

## The projectile has reached its target.
signal arrived
## The last particle is gone. [method play] plays the effect again.
signal finished

enum Trajectory { NONE, LINEAR, PARABOLIC, SPIRAL, RANDOM }

const INSTANT := 0.00001
const LONGEST_STEP := 0.05  # of a flight, in units
const MOST_STEPS := 16  # in one frame
const SMALLEST_SCALE := 0.0001  # from which a size can still be scaled back

## Plays each time that it is added to the tree.
@export var autoplay := true
## How fast time passes for the whole effect. 0 freezes it.
@export_range(0, 4, 0.01, "or_greater") var speed_scale := 1.0
## For the parts that take a team's colour. Its alpha is not used.
@export_color_no_alpha var team_color := Color.RED:
	set(value):
		team_color = value
		for actor in _actors:
			actor.tint(value)

@export_group("Flight")
## A Vector3 or, in 2D, a Vector2. It is in world space, and is read at the launch.
## Until it is set, it is that far from this node, along the node's own axes.
@export var target: Variant = Vector3(0, 0, 10):
	set(value):
		target = value
		is_aimed = true
# A duplicate is given its properties in this order, so this must stay below `target`.
## Whether [member target] has been set.
@export var is_aimed := false
@export var trajectory := Trajectory.NONE
## In units a second, along the straight line to the target.
@export var speed := 10.0
## The height of a parabola, or the radius of a spiral.
@export var curve_scale := 0.0
## How many degrees a spiral turns for each unit of the way.
@export var frequency := 0.0
## The seconds that a step takes in the effect's own engine. A spiral begins after the first.
@export var tick := 0.0
## It flies in straight lines that each take a tick.
@export var zigzags := false
## Moves the start to the right, up and forward.
@export var start_offset := Vector3.ZERO
## It has arrived when it is nearer to the target than this.
@export var arrival_distance := 0.0
## The length of a flight's unit in 2D.
@export var pixels_per_unit := 1.0

var _actors: Array[Actor] = []
var _flight: Node
var _splash: Node
var _is_playing := false
var _is_due := false  # to begin at the end of this frame
var _is_flying := false
var _has_told_arrival := false
var _clock := 0.0
var _stopped_at := INF
var _arrived_at := INF

# Of the flight, in units and with Y up, in 2D too.
var _start := Vector3.ZERO
var _end := Vector3.ZERO
var _place := Vector3.ZERO
var _flown := 0.0


## A model, which is only shown and hidden.
class Actor:
	var node: Node
	var is_splash := false
	var is_trail := false
	var is_on := false
	var has_started := false

	func switch(on: bool, _now: float) -> void:
		node.set(&"visible", on)
		is_on = on

	## Takes away all that it shows, at once.
	func clear() -> void:
		switch(false, 0)

	func is_busy(_now: float) -> bool:
		return is_on

	func tint(_team: Color) -> void:
		pass


## A CPUParticles2D or CPUParticles3D.
class Emitter extends Actor:
	# Godot scales the places and velocities of particles in world space, but none of these.
	const LENGTHS: Array[String] = [
		"scale_amount", "linear_accel", "radial_accel", "tangential_accel", "damping"
	]

	var gone_at := INF  # by when its last particle has died

	func switch(on: bool, now: float) -> void:
		var lifetime: float = node.get(&"lifetime")
		if node.has_meta(&"cuts_off"):
			node.set(&"visible", on)
		if on:
			gone_at = now + 2 * lifetime if node.get(&"one_shot") else INF
			forget_drawn_place()
			node.call(&"restart")  # which takes a step at once
		else:
			gone_at = minf(gone_at, now + node.get_meta(&"dies_within", lifetime))
			node.set(&"emitting", false)
		is_on = on

	func clear() -> void:
		switch(false, -INF)
		if node.is_processing_internal():
			node.set(&"amount", node.get(&"amount"))  # which ends every particle

	## Godot freezes an emitter that is not seen, and one with `dies_within` has a far longer
	## lifetime. The clock tells when those are done.
	func is_busy(now: float) -> bool:
		if not node.get(&"visible"):
			return false
		if node.call(&"is_visible_in_tree") and not node.has_meta(&"dies_within"):
			return node.is_processing_internal()
		if now > gone_at:
			clear()
		return now <= gone_at

	## The ramp is replaced, since all instances of a scene share it.
	func tint(team: Color) -> void:
		if not is_instance_valid(node) or not node.has_meta(&"team_share"):
			return
		var change: Color = team - node.get_meta(&"team_color", Color.RED)
		change.a = 0
		if change == Color(0, 0, 0, 0):
			return
		var share: Curve = node.get_meta(&"team_share")
		var ramp: Gradient = node.get(&"color_ramp").duplicate()
		for i in ramp.get_point_count():
			ramp.set_color(i, ramp.get_color(i) + change * share.sample(ramp.get_offset(i)))
		node.set(&"color_ramp", ramp)
		node.set_meta(&"team_color", team)

	func resize(size: float) -> void:
		var factor: float = size / node.get_meta(&"scaled_by", 1.0)
		if is_equal_approx(factor, 1) or node.get(&"local_coords"):
			return
		for length in LENGTHS:
			var least: float = node.get(length + "_min")
			var most: float = node.get(length + "_max")
			node.set(length + "_min", least * factor)
			node.set(length + "_max", most * factor)
		node.set(&"gravity", node.get(&"gravity") * factor)
		node.set_meta(&"scaled_by", size)

	func set_pace(pace: float) -> void:
		node.set(&"speed_scale", authored(&"speed_scale") * pace)

	## Puts one that follows one of its parent's particles where that is.
	func follow_path(seconds: float) -> void:
		var path: Array = Array(node.get_meta(&"path"))
		var share: float = fmod(seconds, node.get(&"lifetime")) / node.get_meta(&"path_seconds")
		var along := clampf(share, 0, 1) * (path.size() - 1)
		var place: Variant = lerp(path[floori(along)], path[ceili(along)], fmod(along, 1))
		if node.has_meta(&"authored_transform"):
			var rest: Transform3D = authored(&"transform")
			node.set_meta(&"authored_transform", Transform3D(rest.basis, place))
		else:
			node.set(&"position", place)

	## Godot draws particles in world space as far out of place as it interpolates their emitter.
	## So the emitter leaves its parent's space, and is put where the parent is drawn.
	func trail_behind(lag: Transform3D) -> void:
		if is_trail or is_splash or node.get(&"local_coords"):
			return
		var rest: Transform3D = authored(&"transform")
		var emitter := node as Node3D
		emitter.top_level = true
		emitter.global_transform = lag * (node.get_parent() as Node3D).global_transform * rest

	## Below a parent that it interpolates, Godot bears particles where the emitter was as the frame
	## began, which for a splash is far away. It forgets that place only as a node leaves the tree.
	func forget_drawn_place() -> void:
		var emitter := node as Node3D
		if not emitter or not emitter.get_tree().get(&"physics_interpolation"):
			return
		if emitter.global_transform.is_equal_approx(emitter.call(&"get_global_transform_interpolated")):
			return
		var parent := node.get_parent()
		var index := node.get_index()
		var scene := node.owner
		parent.remove_child(node)
		parent.add_child(node)
		parent.move_child(node, index)
		node.owner = scene

	## A property as it was before this script first changed it.
	func authored(property: StringName) -> Variant:
		var key := StringName("authored_" + property)
		if not node.has_meta(key):
			node.set_meta(key, node.get(property))
		return node.get_meta(key)


# Particles and flights move in each frame, and would shake if Godot interpolated them.
func _init() -> void:
	if physics_interpolation_mode == PHYSICS_INTERPOLATION_MODE_INHERIT:
		physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


# This is before the emitters enter the tree, where they would take their first step.
func _enter_tree() -> void:
	if _actors.is_empty():
		if trajectory != Trajectory.NONE:
			_flight = get_node_or_null(^"flight")
			_splash = get_node_or_null(^"splash")
		_adopt_below(self)
	if autoplay or _is_due:
		play()


func _ready() -> void:
	set_process(_is_playing)


## Plays the effect from its start, and takes away what is left of it from before. It begins at the
## end of this frame, so it can still be placed and aimed.
func play() -> void:
	_clock = 0
	_stopped_at = INF
	_arrived_at = INF
	_is_playing = true
	_is_due = true
	_is_flying = false
	_has_told_arrival = false
	for actor in _living_actors():
		actor.clear()
		actor.has_started = false
	set_process(true)
	_begin.call_deferred()


## The same as [method play], by the name that Godot's own particles use.
func restart() -> void:
	play()


## Ends the flight and the births. The particles that are alive play on.
func stop() -> void:
	_stopped_at = -INF if _is_due else minf(_stopped_at, _clock)
	_is_due = false
	_is_flying = false


## True from [method play] until [signal finished].
func is_playing() -> bool:
	return _is_playing


## True from a projectile's arrival until it is played again.
func has_arrived() -> bool:
	return _arrived_at < INF


func _adopt_below(parent: Node) -> void:
	for node in parent.get_children():
		if node.has_method(&"has_arrived"):
			continue  # another effect, which plays itself
		if node is CPUParticles3D or node is CPUParticles2D:
			_adopt(node, Emitter.new())
		elif node.has_meta(&"is_model"):
			_adopt(node, Actor.new())
		_adopt_below(node)


func _adopt(node: Node, actor: Actor) -> void:
	actor.node = node
	actor.is_trail = _flight != null and _flight.is_ancestor_of(node)
	actor.is_splash = _splash != null and _splash.is_ancestor_of(node)
	actor.clear()
	actor.tint(team_color)
	_actors.append(actor)


## A game may have freed some.
func _living_actors() -> Array[Actor]:
	for i in range(_actors.size() - 1, -1, -1):
		if not is_instance_valid(_actors[i].node):
			_actors.remove_at(i)
	return _actors


func _begin() -> void:
	if not _is_due or not is_inside_tree() or not can_process():
		return
	if _flight and not _has_usable_target():
		push_error("%s: the target must be a Vector3 or, in 2D, a Vector2, not %s" % [name, target])
		stop()
		return
	_is_due = false
	if _flight:
		_launch()
	_advance(get_process_delta_time(), false)  # since an emitter takes a step as it starts


# Signals are sent only from here, and last, so that what they call may do anything to this node.
func _process(delta: float) -> void:
	if _is_due:
		_begin.call_deferred()  # in case it was paused when it was played
		return
	var is_busy := _advance(delta, true)
	if has_arrived() and not _has_told_arrival:
		_has_told_arrival = true
		arrived.emit()
	elif not is_busy:
		_is_playing = false
		set_process(false)
		for actor in _actors:
			actor.clear()
		finished.emit()


## Godot bears all of a frame's particles in one place, which would bead a fast trail. So a flight
## takes several steps in a frame, and its emitters with it. They may take the last by themselves.
## False if nothing is left to show.
func _advance(delta: float, take_last: bool) -> bool:
	var seconds := delta * maxf(speed_scale, 0)
	var steps := 1
	var is_busy := false
	if _is_flying:
		steps = clampi(ceili(absf(speed) * seconds / LONGEST_STEP), 1, MOST_STEPS)
	_prepare_emitters(steps)
	for step in steps:
		_clock += seconds / steps
		if _is_flying:
			_fly(seconds / steps)
		is_busy = _is_flying
		for actor in _actors:
			var steps_itself := take_last and step == steps - 1
			if actor is Emitter and actor.is_trail and actor.has_started and not steps_itself:
				actor.node.notification(NOTIFICATION_INTERNAL_PROCESS)
			is_busy = _direct(actor) or is_busy
	return is_busy


## Brings the emitters, and what holds them, up to date with this node.
func _prepare_emitters(steps: int) -> void:
	var size := _size()
	var carrier := _interpolated_carrier()
	var lag := Transform3D.IDENTITY
	if carrier:
		var drawn: Transform3D = carrier.call(&"get_global_transform_interpolated")
		lag = drawn * carrier.global_transform.affine_inverse()
	if _flight and _stopped_at > -INF:
		_put(_flight, _place)
	if _splash and has_arrived():
		_put(_splash, _end)
	for actor in _living_actors():
		var emitter := actor as Emitter
		if emitter:
			emitter.resize(size)
			emitter.set_pace(maxf(speed_scale, 0) / (steps if emitter.is_trail else 1))
			if carrier or emitter.node.has_meta(&"authored_transform"):
				emitter.trail_behind(lag)


## The parent of a 3D effect, if physics interpolation may draw it apart from where it is.
func _interpolated_carrier() -> Node3D:
	var parent := get_parent() as Node3D
	if not parent or not is_class("Node3D") or get(&"top_level"):
		return null
	if not get_tree().get(&"physics_interpolation") or parent.global_transform.basis.determinant() == 0:
		return null
	return parent


## The mean of this node's scales in the world.
func _size() -> float:
	var here: Variant = get(&"global_transform")
	if here is Transform2D:
		return maxf((here.x.length() + here.y.length()) / 2, SMALLEST_SCALE)
	var scales: Vector3 = here.basis.get_scale().abs()
	return maxf((scales.x + scales.y + scales.z) / 3, SMALLEST_SCALE)


## Starts or stops the actor when that is due. False if it has nothing left to show.
func _direct(actor: Actor) -> bool:
	var node := actor.node
	var begins := _arrived_at if actor.is_splash else 0.0
	var halted := _stopped_at if actor.is_splash else minf(_stopped_at, _arrived_at)
	var starts: float = begins + node.get_meta(&"starts_at", 0.0)
	var stops := minf(begins + node.get_meta(&"stops_at", INF), halted + node.get_meta(&"outlasts", 0.0))
	if node.has_meta(&"path"):
		(actor as Emitter).follow_path(maxf(_clock - starts, 0))
	if actor.is_on and _clock > stops + INSTANT:
		actor.switch(false, _clock)
	elif not actor.has_started and starts < stops and (starts == begins or _clock > starts + INSTANT):
		actor.has_started = true
		actor.switch(true, _clock)
	return actor.is_busy(_clock) if actor.has_started else starts < stops


func _has_usable_target() -> bool:
	if target is Vector2 or target is Vector2i:
		return is_class("Node2D")
	return target is Vector3 or target is Vector3i


## From this node to a target that is along its own axes.
func _way_to_unaimed_target() -> Vector3:
	var here: Variant = get(&"global_transform")
	if here is Transform3D:
		var axes: Basis = here.basis.orthonormalized() if here.basis.determinant() != 0 else Basis.IDENTITY
		return axes * Vector3(target)
	if target is Vector3 or target is Vector3i:
		return target
	return _in_units(here.orthonormalized().basis_xform(target))


func _launch() -> void:
	var origin := _in_units(get(&"global_position"))
	_end = _in_units(target) if is_aimed else origin + _way_to_unaimed_target()
	var forward := origin.direction_to(_end)
	var offset := start_offset * _size()
	_start = origin + forward.cross(Vector3.UP) * offset.x + Vector3.UP * offset.y + forward * offset.z
	_place = _start
	_flown = 0
	_is_flying = true
	_turn_to(forward)


func _in_units(point: Variant) -> Vector3:
	if is_class("Node2D"):
		return Vector3(point.x, -point.y, 0) / pixels_per_unit
	return point


## Holds the flight or the splash at a place in the world, wherever this node goes.
func _put(holder: Node, place: Vector3) -> void:
	if holder is Node2D:
		(holder as Node2D).global_position = Vector2(place.x, -place.y) * pixels_per_unit
		return
	var axes: Basis = get(&"global_transform").basis
	if holder == _flight:
		axes = Basis.from_scale(axes.get_scale().abs())
	(holder as Node3D).top_level = true
	(holder as Node3D).global_transform = Transform3D(axes, place)


func _fly(seconds: float) -> void:
	var before := _place
	var length := _start.distance_to(_end)
	_flown += speed * seconds
	var flown := clampf(_flown, -length, length)
	_place = _start + _start.direction_to(_end) * flown + _swerve_between_ticks(absf(flown), length)
	_put(_flight, _place)
	_turn_to(_place - before)
	if _flown > length - arrival_distance + INSTANT:
		_is_flying = false
		_arrived_at = _clock - seconds
		if _splash:
			_put(_splash, _end)


## An engine with a tick bears particles on straight lines, so its fast spiral is a zigzag.
func _swerve_between_ticks(flown: float, length: float) -> Vector3:
	var stride := absf(speed) * tick
	if stride <= 0:
		return _swerve(flown, length)
	if not zigzags:
		return _swerve(flown, length) if flown > stride + INSTANT else Vector3.ZERO
	var last := floorf(flown / stride) * stride
	var from := _swerve(last, length) if last > 0 else Vector3.ZERO
	return from.lerp(_swerve(minf(last + stride, length), length), (flown - last) / stride)


## How far the flight is from the straight line.
func _swerve(flown: float, length: float) -> Vector3:
	var right := _start.direction_to(_end).cross(Vector3.UP)
	var share := flown / length if length > 0 else 1.0
	var reach := curve_scale * _size()
	var arch := 4 * share * (1 - share) * reach
	var turn := deg_to_rad(flown * frequency)
	match trajectory:
		Trajectory.PARABOLIC:
			return Vector3.UP * arch
		Trajectory.SPIRAL:
			return (right * cos(turn) + Vector3.UP * sin(turn)) * reach
		Trajectory.RANDOM:
			return (right * sin(flown * 1.7) + Vector3.UP * sin(flown * 2.9)) * arch
	return Vector3.ZERO


## In 3D, all that flies turns about Y. Models and lines also point up and down.
func _turn_to(heading: Vector3) -> void:
	if heading.is_zero_approx():
		return
	var level := Basis(Vector3.UP, atan2(heading.x, heading.z))
	var pitched := level * Basis(Vector3.LEFT, atan2(heading.y, Vector2(heading.x, heading.z).length()))
	for child in _flight.get_children():
		var node := child as Node3D
		if not node:
			continue
		if not node.has_meta(&"authored_basis"):
			node.set_meta(&"authored_basis", node.basis)
		node.basis = (pitched if node.has_meta(&"pitches") else level) * node.get_meta(&"authored_basis")
