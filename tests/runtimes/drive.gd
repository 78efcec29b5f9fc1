# Plays an exported project's main scene: godot -s drive.gd -- JOBS.json RESULTS.json
# A job is {picture, size, flat, eye} or {script}, as `limen render` and `limen play` take them. It may name another `scene`.
# {animated} watches the bones of an object.
extends SceneTree

var world: LimenWorld
var player: LimenPlayer


func _initialize():
	var arguments = OS.get_cmdline_user_args()
	var results = []
	await process_frame
	for job in JSON.parse_string(FileAccess.get_file_as_string(arguments[0])):
		world = load(job.get("scene", ProjectSettings.get_setting("application/run/main_scene"))).instantiate()
		world.flat = job.get("flat", false)
		player = world.get_node("Player")
		player.takes_input = false
		player.shows_hud = false
		if job.has("animated"):
			results.append(await watch(job.animated))
		else:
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
	player.set_physics_process(false)
	player.figure.hide()
	world.rules.set_physics_process(false)
	world.movers.set_physics_process(false)
	if job.has("eye"):
		player.set_process(false)
		world.camera_space = world.spaces[job.eye.space]
		player.camera.position = world.camera_space.node.position + vector(job.eye.position)
		player.camera.rotation_degrees = vector(job.eye.rotation)
		player.camera.near = 0.04
		player.camera.far = world.camera_space.far_distance(player.camera.position)
	for frame in 3:
		await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(job.picture)
	var depths = world.views.views.map(func(view): return view.depth)
	return {views = depths.size() - 1, deepest = depths.max()}


func watch(id):
	root.add_child(world)
	player.set_process(false)
	var entry = world.find_entry("object", id)
	var skeleton = entry.node.find_children("*", "Skeleton3D", true, false)[0]
	var head = skeleton.find_bone(entry.extras.text("look_at_bone"))
	var poses = []
	var headings = []
	for angle in [-40, 40]:
		player.camera.position = entry.node.to_global(Vector3.BACK.rotated(Vector3.UP, deg_to_rad(angle)) * 2)
		for frame in 40:
			await process_frame
		poses.append(range(skeleton.get_bone_count()).map(skeleton.get_bone_pose))
		await skeleton.skeleton_updated
		headings.append(skeleton.get_bone_global_pose(head).basis.get_rotation_quaternion())
	await process_frame
	var moved = range(poses[0].size()).filter(func(bone): return not poses[0][bone].is_equal_approx(poses[1][bone]))
	return {moved_bones = moved.size(), head_turn = rad_to_deg(headings[0].angle_to(headings[1]))}


func state_of(traveller, position):
	position -= traveller.space.node.position
	return {
		space = traveller.space.id,
		position = [position.x, position.y, position.z],
		scale = traveller.size,
		crossings = traveller.crossings,
	}


func play(script):
	var result = {bodies = {}}
	PhysicsServer3D.set_active(true)
	await physics_frame
	root.add_child(world)
	world.message_shown.connect(func(text): result.message = text)
	world.finished.connect(func(_text): result.finished = world.seconds)
	for step in script:
		player.yaw += deg_to_rad(step.get("turn", 0.0))
		player.pitch = clampf(player.pitch + deg_to_rad(step.get("look", 0.0)), -PI / 2, PI / 2)
		if step.get("grab", false):
			player.hands.use()
		if step.get("throw", false):
			player.hands.throw()
		if step.has("fire"):
			result.refused_shot = player.fire(["blue", "orange"].find(step.fire))
		player.wants_jump = player.wants_jump or step.get("jump", false)
		player.runs = step.get("run", false)
		player.crouches = step.get("crouch", false)
		var walk = step.get("walk", [0, 0])
		player.walking = Vector2(walk[0], walk[1])
		for tick in roundi(step.get("seconds", 0.0) * Engine.physics_ticks_per_second):
			await physics_frame
	for traveller in world.travellers:
		if traveller != player.traveller:
			result.bodies[LimenEntry.of(traveller).id] = state_of(traveller, traveller.body.position)
	result.player = state_of(player.traveller, player.feet())
	result.counters = world.rules.counters
	return result
