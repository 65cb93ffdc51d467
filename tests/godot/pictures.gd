# Takes pictures of every scene in a project's top folder, from the front and on grey 76. Each is
# 4 units wide, at 16 pixels a unit, and they follow each other downwards in NAME.png.
# usage: godot --path PROJECT --fixed-fps 40 -s pictures.gd -- FOLDER PICTURES
extends SceneTree

const SIDE := 64
const FRAMES_BETWEEN := 23


func _initialize() -> void:
	await process_frame
	var folder := OS.get_cmdline_user_args()[0]
	var count := int(OS.get_cmdline_user_args()[1])
	var views := {}
	var strips := {}
	for file in DirAccess.get_files_at("res://"):
		if file.ends_with(".tscn"):
			views[file] = view_of(load("res://" + file) as PackedScene)
			strips[file] = Image.create(SIDE, SIDE * count, false, Image.FORMAT_RGB8)
	for picture in count:
		for frame in FRAMES_BETWEEN:
			await process_frame
		for view: SubViewport in views.values():
			view.render_target_update_mode = SubViewport.UPDATE_ONCE
		await RenderingServer.frame_post_draw
		for file: String in views:
			var image: Image = views[file].get_texture().get_image()
			image.convert(Image.FORMAT_RGB8)
			strips[file].blit_rect(image, Rect2i(0, 0, SIDE, SIDE), Vector2i(0, SIDE * picture))
	for file: String in strips:
		strips[file].save_png(folder.path_join(file.get_basename() + ".png"))
	print("drawn by ", RenderingServer.get_current_rendering_method())
	quit()


func view_of(scene: PackedScene) -> SubViewport:
	var view := SubViewport.new()
	view.size = Vector2i(SIDE, SIDE)
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var camera := Camera3D.new()
	camera.set_orthogonal(4, 1, 20)
	camera.position.z = 10
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color8(76, 76, 76)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	view.add_child(camera)
	view.add_child(scene.instantiate())
	root.add_child(view)
	return view
