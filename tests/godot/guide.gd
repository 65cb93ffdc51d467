extends SceneTree
## Fires once with mage.gd, the script of docs/godot.md, and saves what came of it.


func _initialize() -> void:
	var mage: Node3D = load("res://mage.gd").new()
	var seen := {"hits": 0}
	root.add_child(mage)
	await process_frame
	mage.call(&"fire", Vector3.UP, Vector3(5, 0, 0))
	mage.get_child(0).connect(&"arrived", func() -> void: seen["hits"] += 1)
	await create_timer(6).timeout
	seen["bolts_left"] = mage.get_child_count()
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(JSON.stringify(seen))
	quit()
