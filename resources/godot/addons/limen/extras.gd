@tool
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


## Missing components are 0.
static func vector_of(values: Array) -> Vector3:
	var numbers := PackedFloat64Array(values + [0.0, 0.0, 0.0])
	return Vector3(numbers[0], numbers[1], numbers[2])


## The first node at or under this one that is a level's root, or null.
static func find_level(node: Node) -> Node3D:
	if of(node).text("kind") == "level":
		return node
	for child: Node in node.get_children():
		var level := find_level(child)
		if level:
			return level
	return null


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
	return LimenExtras.vector_of(list(key))


func pair(key: String) -> Vector2:
	var numbers := vector(key)
	return Vector2(numbers.x, numbers.y)


## For a list of lists of numbers.
func vectors(key: String) -> PackedVector3Array:
	var all := PackedVector3Array()
	for numbers: Array in list(key):
		all.append(LimenExtras.vector_of(numbers))
	return all


## From `position` and `orientation`.
func pose() -> Transform3D:
	var numbers := PackedFloat64Array(list("orientation"))
	return Transform3D(Basis(Quaternion(numbers[0], numbers[1], numbers[2], numbers[3]).normalized()), vector("position"))


func has(key: String) -> bool:
	return data.has(key)


func sections(key: String) -> Array[LimenExtras]:
	var all: Array[LimenExtras] = []
	for values: Dictionary in list(key):
		all.append(LimenExtras.new(values))
	return all


func section(key: String) -> LimenExtras:
	var values: Dictionary = data.get(key, {})
	return LimenExtras.new(values)
