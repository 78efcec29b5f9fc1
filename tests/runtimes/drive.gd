# Plays an exported project's main scene: godot -s drive.gd -- JOBS.json RESULTS.json
# A job is {picture, size, flat, eye} or {script}, as `limen render` and `limen play` take them.
extends SceneTree

var world: LimenWorld
var player: LimenPlayer


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	var results = []
	await process_frame
	for job in JSON.parse_string(FileAccess.get_file_as_string(arguments[0])):
		world = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
		world.flat = job.get("flat", false)
		player = world.get_node("Player")
		player.takes_input = false
		results.append(await draw(job) if job.has("picture") else await play(job.script))
		world.free()
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


func draw(job):
	root.size = Vector2i(job.size[0], job.size[1])
	root.msaa_3d = Viewport.MSAA_DISABLED if world.flat else Viewport.MSAA_4X
	PhysicsServer3D.set_active(false)
	root.add_child(world)
	await process_frame
	player.set_physics_process(false)
	if job.has("eye"):
		player.set_process(false)
		world.camera_space = world.spaces[job.eye.space]
		player.camera.position = world.camera_space.node.position + vector(job.eye.position)
		player.camera.rotation_degrees = vector(job.eye.rotation)
		player.camera.near = 0.04
	for frame in 3:
		await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(job.picture)
	var depths = world.views.views.map(func(view): return view.depth)
	return {views = depths.size() - 1, deepest = depths.max()}


func state_of(traveller, position):
	position -= traveller.space.node.position
	return {
		space = traveller.space.id,
		position = [position.x, position.y, position.z],
		scale = traveller.size,
		crossings = traveller.crossings,
	}


func play(script):
	PhysicsServer3D.set_active(true)
	root.add_child(world)
	await physics_frame
	for step in script:
		player.yaw += deg_to_rad(step.get("turn", 0.0))
		player.wants_jump = step.get("jump", false)
		var walk = step.get("walk", [0, 0])
		player.walking = Vector2(walk[0], walk[1])
		for tick in roundi(step.get("seconds", 0.0) * Engine.physics_ticks_per_second):
			await physics_frame
	var bodies = {}
	for body in LimenExtras.children_of_kind(world, "object"):
		bodies[LimenExtras.of(body).text("id")] = state_of(body.get_child(-1), body.position)
	return {player = state_of(player.traveller, player.feet()), bodies = bodies}
