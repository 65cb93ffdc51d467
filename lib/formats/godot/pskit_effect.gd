extends Node
## Times a particle effect that psconv wrote, and flies it if it is a projectile.
##
## It goes by the metadata of the emitters and models below it, in seconds:
## [code]starts_at[/code], [code]stops_at[/code], and [code]outlasts[/code] for how long one
## goes on after the effect has arrived or been stopped. With [code]cuts_off[/code], live
## particles end when births do.

## The projectile has reached its target.
signal arrived
## The last particle is gone. [method play] plays the effect again.
signal finished

enum Trajectory { NONE, LINEAR, PARABOLIC, SPIRAL, RANDOM }

const INSTANT := 0.00001

## Plays as soon as it is added to the tree.
@export var autoplay := true

@export_group("Flight")
## In world space, and read at the launch. Until it is set, it is that far from this node,
## along the node's own axes.
@export var target := Vector3(0, 0, 10):
	set(value):
		target = value
		_is_aimed = true
@export var trajectory := Trajectory.NONE
## In units a second, along the straight line to the target.
@export var speed := 10.0
## The height of a parabola, or the radius of a spiral.
@export var curve_scale := 0.0
## How many degrees a spiral turns for each unit of the way.
@export var frequency := 0.0
## Moves the start to the right, up and forward.
@export var start_offset := Vector3.ZERO
## It has arrived when it is nearer to the target than this.
@export var arrival_distance := 0.0

var _actors: Array[Actor] = []
var _rests: Dictionary[Node3D, Basis] = {}
var _flight: Node3D
var _splash: Node3D
var _is_aimed := false
var _is_flying := false
var _clock := 0.0
var _stopped_at := INF
var _arrived_at := INF
var _start := Vector3.ZERO
var _end := Vector3.ZERO


## An emitter or a model.
class Actor:
	const PLACES := 32

	var node: Node
	var is_emitter: bool
	var is_splash: bool
	var is_on := false
	var has_started := false
	var age := 0.0
	var places := PackedVector3Array()

	func switch(on: bool) -> void:
		if node.has_meta(&"cuts_off"):
			node.set(&"visible", on)
		if on and is_emitter:
			node.call(&"restart")
		else:
			node.set(&"emitting" if is_emitter else &"visible", on)
		is_on = on

	## Turns the emitter's shape into points, if it has no round shape, so that they can be moved.
	func take_places() -> void:
		var emitter := node as CPUParticles3D
		if not emitter or emitter.local_coords:
			return
		match emitter.emission_shape:
			CPUParticles3D.EMISSION_SHAPE_POINTS, CPUParticles3D.EMISSION_SHAPE_DIRECTED_POINTS:
				places = emitter.emission_points.duplicate()
			CPUParticles3D.EMISSION_SHAPE_POINT:
				places.resize(PLACES)
				emitter.emission_shape = CPUParticles3D.EMISSION_SHAPE_POINTS

	## Godot bears all of a frame's particles in one place. This spreads them back along the way.
	func spread_births(back: Vector3, delta: float) -> void:
		var emitter := node as CPUParticles3D
		var gap := maxf(emitter.lifetime * (1 - emitter.explosiveness) / emitter.amount, INSTANT)
		var first := ceilf(age / gap - INSTANT)
		var births := maxf(ceilf((age + delta) / gap - INSTANT) - first, 1)
		var way := emitter.global_basis.inverse() * back
		var points := places.duplicate()
		for i in points.size():
			var born := (first + floorf(births * (i + 0.5) / points.size())) * gap
			points[i] += way * clampf(1 - (born + minf(gap, delta) - age) / delta, 0, 1)
		emitter.emission_points = points
		age += delta


# This is before the emitters enter the tree, where they would take their first step.
func _enter_tree() -> void:
	if not _actors.is_empty():
		return
	if trajectory != Trajectory.NONE:
		_flight = get_node_or_null(^"flight") as Node3D
		_splash = get_node_or_null(^"splash") as Node3D
	for node in find_children("*", "", true, false):
		var is_emitter := node is CPUParticles3D or node is CPUParticles2D
		if is_emitter or node.has_meta(&"is_model"):
			var actor := Actor.new()
			actor.node = node
			actor.is_emitter = is_emitter
			actor.is_splash = _splash != null and _splash.is_ancestor_of(node)
			actor.switch(false)
			_actors.append(actor)
			if _flight and _flight.is_ancestor_of(node):
				actor.take_places()
		if _flight and node.get_parent() == _flight and node is Node3D:
			_rests[node as Node3D] = (node as Node3D).basis


func _ready() -> void:
	set_process(false)
	if autoplay:
		play.call_deferred()  # so that it can still be placed and aimed after add_child()


## Plays the effect from its start.
func play() -> void:
	if not is_inside_tree():
		return
	_clock = 0
	_stopped_at = INF
	_arrived_at = INF
	for actor in _actors:
		actor.switch(false)
		actor.has_started = false
		actor.age = 0
	if _flight:
		_launch()
	set_process(true)
	_process(get_process_delta_time())  # since an emitter takes a step as it starts


## Ends the flight and the births. The particles that are alive play on.
func stop() -> void:
	_is_flying = false
	_stopped_at = minf(_stopped_at, _clock)


func _process(delta: float) -> void:
	var back := Vector3.ZERO
	var was_flying := _is_flying
	var is_busy := _is_flying
	_clock += delta
	if _is_flying:
		back = _fly(delta)
	for actor in _actors:
		if is_instance_valid(actor.node) and _direct(actor, back, delta):
			is_busy = true
	if was_flying and not _is_flying:
		arrived.emit()
	elif not is_busy:
		set_process(false)
		finished.emit()


## Starts or stops the actor when that is due. False if it has nothing left to show.
func _direct(actor: Actor, back: Vector3, delta: float) -> bool:
	var begins := _arrived_at if actor.is_splash else 0.0
	var starts: float = begins + actor.node.get_meta(&"starts_at", 0.0)
	var stops: float = begins + actor.node.get_meta(&"stops_at", INF)
	if not actor.is_splash:
		stops = minf(stops, _stopped_at + actor.node.get_meta(&"outlasts", 0.0))
	var is_due := not actor.has_started and starts < stops and (starts == begins or _clock > starts + INSTANT)
	if (is_due or actor.is_on) and delta > 0 and not actor.places.is_empty():
		actor.spread_births(back, delta)
	if is_due:
		actor.has_started = true
		actor.switch(true)
	elif actor.is_on and _clock > stops + INSTANT:
		actor.switch(false)
	if not actor.has_started:
		return starts < stops
	if not actor.is_emitter:
		return actor.is_on
	var is_drawn: bool = actor.node.call(&"is_visible_in_tree")
	return is_drawn and actor.node.is_processing_internal()


func _launch() -> void:
	var here := _flight.get_parent_node_3d().global_transform
	_end = target if _is_aimed else here.orthonormalized() * target
	var forward := here.origin.direction_to(_end)
	_start = here.origin + forward.cross(Vector3.UP) * start_offset.x
	_start += Vector3.UP * start_offset.y + forward * start_offset.z
	_flight.global_transform = Transform3D(Basis.from_scale(here.basis.get_scale()), _start)
	_is_flying = true


## Returns the way back to where it was.
func _fly(delta: float) -> Vector3:
	var before := _flight.global_position
	var length := _start.distance_to(_end)
	_flight.global_position = _place_at(clampf(speed * _clock, -length, length), length)
	_turn_to(_flight.global_position - before)
	if speed * _clock > length - arrival_distance + INSTANT:
		_is_flying = false
		_arrived_at = _clock - delta
		_stopped_at = _arrived_at
		if _splash:
			_splash.global_position = _end
	return before - _flight.global_position


func _place_at(flown: float, length: float) -> Vector3:
	var forward := _start.direction_to(_end)
	var right := forward.cross(Vector3.UP)
	var share := absf(flown) / length if length > 0 else 1.0
	var arch := 4 * share * (1 - share) * curve_scale
	var turn := deg_to_rad(absf(flown) * frequency)
	var place := _start + forward * flown
	match trajectory:
		Trajectory.PARABOLIC:
			place += Vector3.UP * arch
		Trajectory.SPIRAL:
			place += (right * cos(turn) + Vector3.UP * sin(turn)) * curve_scale
		Trajectory.RANDOM:
			place += (right * sin(flown * 1.7) + Vector3.UP * sin(flown * 2.9)) * arch
	return place


## All that flies turns about Y. Models and lines also point up and down.
func _turn_to(heading: Vector3) -> void:
	if heading.is_zero_approx():
		return
	var level := Basis(Vector3.UP, atan2(heading.x, heading.z))
	var pitched := level * Basis(Vector3.LEFT, atan2(heading.y, Vector2(heading.x, heading.z).length()))
	for node in _rests:
		if is_instance_valid(node):
			node.basis = (pitched if node.has_meta(&"pitches") else level) * _rests[node]
