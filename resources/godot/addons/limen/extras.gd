class_name LimenExtras
extends RefCounted
## Typed access to the glTF extras of a node or a material.

var data: Dictionary


func _init(values: Dictionary = {}) -> void:
	data = values


static func of(holder: Object) -> LimenExtras:
	var values: Dictionary = holder.get_meta(&"extras", {})
	return LimenExtras.new(values)


## The children whose `kind` is the given one: "space", "object", "portal", "solid" and so on.
static func children_of_kind(parent: Node, kind: String) -> Array[Node3D]:
	var found: Array[Node3D] = []
	for child: Node in parent.get_children():
		if child is Node3D and of(child).text("kind") == kind:
			found.append(child)
	return found


func text(key: String) -> String:
	return data.get(key, "")


func number(key: String) -> float:
	return data.get(key, 0.0)


func flag(key: String, otherwise := false) -> bool:
	return data.get(key, otherwise)


func list(key: String) -> Array:
	return data.get(key, [])


func color(key: String) -> Color:
	return Color.from_string(text(key), Color.BLACK)


func vector(key: String) -> Vector3:
	var numbers := PackedFloat64Array(list(key))
	return Vector3(numbers[0], numbers[1], numbers[2])


func section(key: String) -> LimenExtras:
	var values: Dictionary = data.get(key, {})
	return LimenExtras.new(values)
