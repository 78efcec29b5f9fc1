class_name LimenEntities
extends RefCounted
## Instantiates your own scene for each entity of a type, sets its properties, and delivers its signals.

## By the ids of their entities.
var instances: Dictionary[String, Node] = {}

var _world: LimenWorld


func _init(world: LimenWorld) -> void:
	_world = world


func instantiate(entries: Array[LimenEntry]) -> void:
	var mapped: Array[LimenEntry] = []
	for entry: LimenEntry in entries:
		var scene: PackedScene = _world.entity_scenes.get(entry.extras.text("type"))
		if scene and entry.kind == "entity":
			instances[entry.id] = scene.instantiate()
			instances[entry.id].name = entry.id.validate_node_name()
			mapped.append(entry)
	# All exist by now, so that they can refer to each other.
	for entry: LimenEntry in mapped:
		var instance := instances[entry.id]
		var values := entry.extras.section("properties").data.duplicate()
		if entry.extras.has("size"):
			values.merge({"size": entry.extras.list("size")})
		_set_properties(instance, values)
		_add_to_tree(entry, instance)


## Calls the instance's method of that name, or else emits its signal of that name.
func send(entity: String, signal_name: String) -> void:
	var found: Variant = instances.get(entity)
	if is_instance_valid(found):
		var instance: Node = found
		var member := signal_name.replace("-", "_")
		if _declares_method(instance, member):
			instance.call(member)
		elif instance.has_signal(member):
			instance.emit_signal(member)
	_world.entity_signalled.emit(entity, signal_name)


## Only a script's own methods count, so that a level cannot call such methods as free().
func _declares_method(instance: Node, method: String) -> bool:
	var script: Script = instance.get_script()
	return script != null and script.get_script_method_list().any(func(one: Dictionary) -> bool: return one.name == method)


func _add_to_tree(entry: LimenEntry, instance: Node) -> void:
	var travellers := instance.find_children("*", "LimenTraveller", false, false)
	var spatial := instance as Node3D
	var walker := instance as LimenWalker
	if walker:
		travellers.append(walker.traveller)
	for traveller: LimenTraveller in travellers:
		traveller.space = entry.space
	# A traveller leaves its space, so it cannot be under that space's node.
	if travellers and spatial:
		spatial.transform = entry.rest * spatial.transform
	(_world as Node3D if travellers else entry.node).add_child(instance)
	_world.surfaces.fit(instance)


func _set_properties(instance: Node, values: Dictionary) -> void:
	for property: Dictionary in instance.get_property_list():
		var key: String = property.name
		var usage: int = property.usage
		var type: Variant.Type = property.type
		var field := key if values.has(key) else key.replace("_", "-")
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE and values.has(field):
			var is_enum: bool = property.hint == PROPERTY_HINT_ENUM and type == TYPE_INT and values[field] is String
			instance.set(key, _enum_value(str(values[field]), str(property.hint_string)) if is_enum else _converted(values[field], type))


## The hint lists an enum as "Calm:0,Very Angry:1", or without the numbers.
func _enum_value(choice: String, hint: String) -> int:
	var items := hint.split(",")
	for index: int in items.size():
		if items[index].get_slice(":", 0).to_snake_case() == choice.to_snake_case():
			return items[index].get_slice(":", 1).to_int() if ":" in items[index] else index
	push_error("The choice '%s' is none of %s." % [choice, hint])
	return 0


func _converted(value: Variant, type: Variant.Type) -> Variant:
	if value is Array and type != TYPE_ARRAY:
		var numbers: Array = value
		return LimenExtras.vector_of(numbers)
	if type == TYPE_COLOR:
		return Color.from_string(str(value), Color.WHITE)
	if type == TYPE_OBJECT:
		return _world.find_node(str(value))
	return value if type == TYPE_NIL else type_convert(value, type)
