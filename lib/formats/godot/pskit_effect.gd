extends Node
## Times a particle effect that psconv wrote, and flies it if it is a projectile.
##
## It goes by the metadata of the emitters and models below it, in seconds:
## [code]starts_at[/code], [code]stops_at[/code], and [code]outlasts[/code] for how long one
## goes on after the effect has arrived or been stopped. With [code]cuts_off[/code], live
## particles end when births do. An emitter with a [code]path[/code] is led along it in the first
## [code]path_seconds[/code] of each lifetime.

## The projectile has reached its target.
signal arrived
## The last particle is gone. [method play] plays the effect again.
signal finished

enum Trajectory { NONE, LINEAR, PARABOLIC, SPIRAL, RANDOM }

const INSTANT := 0.00001
const LONGEST_STEP := 0.05  # of a flight, in units
const MOST_STEPS := 16  # in one frame
const SWING_OUT := 0.025  # seconds from the start to the rim of a spiral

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
	var node: Node
	var is_emitter: bool
	var is_splash: bool
	var is_trail: bool
	var speed_scale := 1.0
	var is_on := false
	var has_started := false

	func switch(on: bool) -> void:
		if node.has_meta(&"cuts_off"):
			node.set(&"visible", on)
		if on and is_emitter:
			node.call(&"restart")  # which takes a step at once
		else:
			node.set(&"emitting" if is_emitter else &"visible", on)
		is_on = on

	## Puts an emitter that follows one of its parent's particles where that is.
	func follow_path(seconds: float) -> void:
		var path: Array = Array(node.get_meta(&"path"))
		var share: float = fmod(seconds, node.get(&"lifetime")) / node.get_meta(&"path_seconds")
		var along := clampf(share, 0, 1) * (path.size() - 1)
		node.set(&"position", lerp(path[floori(along)], path[ceili(along)], fmod(along, 1)))

	func is_busy() -> bool:
		if not is_emitter:
			return is_on
		return node.is_processing_internal() and node.call(&"is_visible_in_tree")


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
			if is_emitter and _flight and _flight.is_ancestor_of(node):
				actor.is_trail = true
				actor.speed_scale = node.get(&"speed_scale")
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
		if is_instance_valid(actor.node):
			actor.switch(false)
		actor.has_started = false
	if _flight:
		_launch()
	set_process(true)
	_advance(get_process_delta_time(), false)  # since an emitter takes a step as it starts


## Ends the flight and the births. The particles that are alive play on.
func stop() -> void:
	_is_flying = false
	_stopped_at = minf(_stopped_at, _clock)


func _process(delta: float) -> void:
	_advance(delta, true)


## Godot bears all of a frame's particles in one place, which would bead a fast trail. So a flight
## takes several steps in a frame, and its emitters with it. They may take the last by themselves.
func _advance(delta: float, take_last: bool) -> void:
	var was_flying := _is_flying
	var steps := clampi(ceili(absf(speed) * delta / LONGEST_STEP), 1, MOST_STEPS) if _is_flying else 1
	var is_busy := false
	for step in steps:
		_clock += delta / steps
		if _is_flying:
			_fly(delta / steps)
		is_busy = _is_flying
		for actor in _actors:
			if not is_instance_valid(actor.node):
				continue
			if actor.is_trail:
				_step_trail(actor, steps, take_last and step == steps - 1)
			is_busy = _direct(actor) or is_busy
	if was_flying and not _is_flying:
		arrived.emit()
	elif not is_busy:
		set_process(false)
		finished.emit()


func _step_trail(actor: Actor, steps: int, steps_itself: bool) -> void:
	actor.node.set(&"speed_scale", actor.speed_scale / steps)
	if not steps_itself and actor.has_started:
		actor.node.notification(NOTIFICATION_INTERNAL_PROCESS)


## Starts or stops the actor when that is due. False if it has nothing left to show.
func _direct(actor: Actor) -> bool:
	var begins := _arrived_at if actor.is_splash else 0.0
	var starts: float = begins + actor.node.get_meta(&"starts_at", 0.0)
	var stops: float = begins + actor.node.get_meta(&"stops_at", INF)
	if not actor.is_splash:
		stops = minf(stops, _stopped_at + actor.node.get_meta(&"outlasts", 0.0))
	if actor.node.has_meta(&"path"):
		actor.follow_path(maxf(_clock - starts, 0))
	if actor.is_on and _clock > stops + INSTANT:
		actor.switch(false)
	elif not actor.has_started and starts < stops and (starts == begins or _clock > starts + INSTANT):
		actor.has_started = true
		actor.switch(true)
	return actor.is_busy() if actor.has_started else starts < stops


func _launch() -> void:
	var here := _flight.get_parent_node_3d().global_transform
	_end = target if _is_aimed else here.orthonormalized() * target
	var forward := here.origin.direction_to(_end)
	_start = here.origin + forward.cross(Vector3.UP) * start_offset.x
	_start += Vector3.UP * start_offset.y + forward * start_offset.z
	_flight.global_transform = Transform3D(Basis.from_scale(here.basis.get_scale()), _start)
	_is_flying = true


func _fly(delta: float) -> void:
	var before := _flight.global_position
	var length := _start.distance_to(_end)
	var place := _place_at(clampf(speed * _clock, -length, length), length)
	if trajectory == Trajectory.SPIRAL:
		place = _start.lerp(place, minf((_clock - delta) / SWING_OUT, 1))
	_flight.global_position = place
	_turn_to(_flight.global_position - before)
	if speed * _clock > length - arrival_distance + INSTANT:
		_is_flying = false
		_arrived_at = _clock - delta
		_stopped_at = _arrived_at
		if _splash:
			_splash.global_position = _end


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
