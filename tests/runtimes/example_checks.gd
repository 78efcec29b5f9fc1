# Plays the example project, and checks what a game of one's own relies on: godot -s example_checks.gd -- RESULT.json
extends SceneTree

var world: LimenWorld
var hero
var traveller: LimenTraveller
var checks = 0


func _initialize():
	RenderingServer.render_loop_enabled = false
	await process_frame
	for test in [the_guard_comes_and_is_shot, methods_and_signals, helpers_reach_through_portals, own_nodes_keep_working]:
		world = load("res://game.tscn").instantiate()
		root.add_child(world)
		hero = world.get_node("Hero")
		traveller = hero.get_node("Traveller")
		await test.call()
		world.free()
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(JSON.stringify({checks = checks}))
	quit()


func check(holds, what):
	checks += 1
	if not holds:
		push_error("It is not true that " + what)


func wait(seconds):
	for tick in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame


func centre_pixel():
	RenderingServer.render_loop_enabled = true
	await process_frame
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return root.get_texture().get_image().get_pixel(80, 60)


func the_guard_comes_and_is_shot():
	var guard = world.find_node("sentry")
	check(guard.speed == 3.0 and guard.health == 3 and guard.mood == 1 and guard.tint == Color("#e04030"), "an entity's values are set")
	check(guard.treasure == world.find_node("chest"), "a reference is a node")
	var crossings = []
	world.crossed.connect(func(_traveller, gate): crossings.append(gate.portal.id))
	while world.seconds < 20.0 and guard.global_position.distance_to(hero.global_position) > 1.6:
		await physics_frame
	check(crossings == ["vault-door", "hall-door"], "the guard passes two portals, and not %s" % [crossings])
	check(world.seconds < 20.0, "the guard reaches the hero, and does not stop at %s" % guard.global_position)
	guard.is_awake = false
	guard.get_node("Traveller").place(world.spaces.hall, Transform3D(Basis(), world.spaces.hall.node.position + Vector3(2, 0.9, 0)))
	await wait(0.1)
	for shot in 3:
		hero.shoot()
	await wait(0.2)
	check(world.find_node("sentry") == null and world.is_finished, "three shots through the door finish the level")


func methods_and_signals():
	var events = []
	world.rule_fired.connect(events.append)
	world.message_shown.connect(events.append)
	world.counter_changed.connect(func(counter, value): events.append([counter, value]))
	world.entity_signalled.connect(func(entity, what): events.append([entity, what]))
	world.finished.connect(func(_text): events.append("finished"))
	await wait(1.1)
	world.set_counter("defeated", 1)
	await wait(0.1)
	var expected = ["wait", "alarm", ["sentry", "wake"], "Something has woken.", ["defeated", 1], "won", "The vault is yours.", "finished"]
	check(events == expected, "the signals come in order, and not as %s" % [events])
	world.find_node("sentry").free()
	var cast = func(): return world.cast_ray(Vector3(0, 1, 3), Vector3(0, 1, -30))
	check(cast.call().entry.id == "hall-walls" and is_equal_approx(snappedf(cast.call().distance, 0.01), 15.0), "a ray passes a portal")
	world.relink("shed-door", "vault-door")
	check(cast.call().entry.id == "vault-walls" and is_equal_approx(snappedf(cast.call().distance, 0.01), 11.0), "relinking updates the warp")
	world.move_entry("chest", Vector3(2.5, 0.6, 0), 0.2)
	await wait(0.3)
	check(cast.call().entry.id == "chest", "an object moves")
	world.hide_entry("chest")
	check(cast.call().entry.id == "vault-walls", "a hidden object is not solid")
	world.show_entry("chest")
	check(cast.call().entry.id == "chest", "it is shown again")
	world.close_portal("shed-door")
	check(cast.call().collider is LimenPortal, "a closed portal stops a ray")
	world.open_portal("shed-door")
	check(cast.call().gates.size() == 1, "it opens again")


func helpers_reach_through_portals():
	var hall = world.spaces.hall
	traveller.place(hall, Transform3D(Basis(Vector3.UP, PI / 2), hall.node.position + Vector3(5, 0.9, 0)))
	var sound = LimenSound.new()
	var speaker = AudioStreamPlayer3D.new()
	sound.add_child(speaker)
	sound.position = Vector3(0, 1.25, 4)
	hall.node.add_child(sound)
	await wait(0.2)
	var ear = root.get_camera_3d().global_position
	check(world.camera_space.id == "yard" and absf(ear.z - 2.0) < 0.01, "the camera arm reaches through the door")
	var door = Vector3(0, 1.25, 0)
	check((speaker.global_position - ear).angle_to(door - ear) < 0.01, "a sound comes from the doorway")
	check(absf(speaker.global_position.distance_to(ear) - door.distance_to(ear) - Vector2(6, 4).length()) < 0.01, "it is as far as its way")
	hall.gravity = Vector3(0, 0, -9.81)
	await wait(3.0)
	check(hero.global_basis.y.distance_to(Vector3.BACK) < 0.01, "a stock character is righted")
	check(absf(hero.global_position.z - hall.node.position.z + 3.1) < 0.02, "it falls onto the wall")
	hero.global_position = Vector3(8, 1, 8)
	await wait(0.1)
	check(traveller.space.id == "yard", "setting its position takes it to another space")
	traveller.respawn()
	check(hero.global_position.distance_to(Vector3(0, 0.9, 5)) < 0.01, "it respawns with its feet on the spawn")
	world.remove_child(hero)
	world.free()
	world = load("res://levels/arena.tscn").instantiate()
	world.get_node("Player").free()
	root.add_child(world)
	hero.get_node("Arm").free()
	world.add_child(hero)
	await wait(0.1)
	check(world.player == traveller and traveller.space == world.spaces.yard, "it can be taken to the next level")


func own_nodes_keep_working():
	var body = RigidBody3D.new()
	body.gravity_scale = 0.0
	body.position = Vector3(0, 5, 8)
	var collider = CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	var mesh = MeshInstance3D.new()
	mesh.mesh = BoxMesh.new()
	mesh.mesh.material = StandardMaterial3D.new()
	mesh.mesh.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	for child in [collider, mesh, LimenTraveller.new()]:
		body.add_child(child)
	world.add_child(body)
	world.surfaces.fit(mesh)
	hero.get_node("Arm").free()
	var camera = Camera3D.new()
	camera.position = Vector3(0, 5, 12)
	world.add_child(camera)
	world.spaces.yard.gravity = Vector3(0, -20, 0)
	await wait(0.5)
	check(body.position.y == 5.0 and body.gravity_scale == 0.0, "a gravity_scale of 0 holds")
	check((await centre_pixel()).is_equal_approx(Color.WHITE), "a fitted mesh is drawn")
	mesh.mesh.material.albedo_color = Color.RED
	check((await centre_pixel()).g < 0.02, "a change of its colour shows")
	mesh.free()
	var sky = await centre_pixel()
	check(sky.b > 0.5, "a freed mesh leaves nothing behind")
	var scene = WorldEnvironment.new()
	scene.environment = Environment.new()
	scene.environment.adjustment_enabled = true
	scene.environment.adjustment_saturation = 0.0
	world.add_child(scene)
	camera.rotation.x = 0.6
	var grey = await centre_pixel()
	check(grey.s < 0.02 and grey.v > 0.5, "a WorldEnvironment's effects apply to the level's sky")
	scene.environment.adjustment_enabled = false
	scene.environment.background_mode = Environment.BG_COLOR
	scene.environment.background_color = Color.GREEN
	var green = await centre_pixel()
	check(green.g > 0.9 and green.r < 0.1, "its background replaces the sky")
	body.gravity_scale = 0.5
	await wait(0.5)
	check(absf(body.linear_velocity.y + 5.0) < 0.3, "gravity_scale multiplies the space's gravity")
