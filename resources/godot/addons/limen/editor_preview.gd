@tool
class_name LimenEditorPreview
extends Node3D
## Shows in Godot's editor what a level's GLB holds only as data: its portals, volumes, entities and spawn. It is not saved.

const VOLUME_COLOR := Color(0.4, 0.9, 0.6, 0.15)
const MARKER_COLOR := Color(0.5, 0.9, 0.8, 0.6)


func _init(level: Node3D) -> void:
	for space: Node3D in LimenExtras.children_of_kind(level, "space"):
		for portal: Node3D in LimenExtras.children_of_kind(space, "portal"):
			_add_portal(portal)
		for entity: Node3D in LimenExtras.children_of_kind(space, "entity"):
			var data := LimenExtras.of(entity)
			_add_box(entity.global_transform, data.vector("size") if data.has("size") else Vector3.ONE / 2.0, MARKER_COLOR, data.text("id"))
		for spawn: Node3D in LimenExtras.children_of_kind(space, "spawn"):
			_add_box(spawn.global_transform.translated(Vector3.UP * 0.9), Vector3(0.6, 1.8, 0.6), MARKER_COLOR, "spawn")
		for light: Light3D in LimenExtras.children_of_kind(space, "light"):
			light.light_energy = LimenExtras.of(light).number("intensity")
			light.set_param(Light3D.PARAM_ATTENUATION, 2.0)
		for sun: Light3D in LimenExtras.children_of_kind(space, "sun"):
			sun.light_energy = LimenExtras.of(space).section("sun").number("intensity")
		_add_label(space.global_position + Vector3.UP * 6.0, LimenExtras.of(space).text("id"))
	for volume: LimenExtras in LimenExtras.of(level).sections("volumes"):
		_add_box(volume.pose(), volume.vector("size"), VOLUME_COLOR, volume.text("id"))


func _add_portal(portal: Node3D) -> void:
	var data := LimenExtras.of(portal)
	var panel := SurfaceTool.new()
	panel.begin(Mesh.PRIMITIVE_TRIANGLES)
	panel.add_triangle_fan(data.vectors("outline"))
	var pose := portal.global_transform.translated_local(Vector3.BACK * 0.01)
	_add_mesh(panel.commit(), pose, Color(data.color("color"), 0.8))
	_add_label(pose * (Vector3.BACK * 0.5), data.text("id") + ("\n→ " + data.text("link") if data.text("link") else ""))


func _add_box(pose: Transform3D, size: Vector3, color: Color, text: String) -> void:
	var box := BoxMesh.new()
	box.size = size
	_add_mesh(box, pose, color)
	_add_label(pose.origin, text)


func _add_mesh(mesh: Mesh, pose: Transform3D, color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.albedo_color = color
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	instance.transform = pose
	add_child(instance)


func _add_label(point: Vector3, text: String) -> void:
	var label := Label3D.new()
	label.text = text
	label.pixel_size = 0.003
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.position = point
	add_child(label)
