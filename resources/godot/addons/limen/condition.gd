class_name LimenCondition
extends RefCounted
## A rule's `if`: comparisons of counters, joined with `not`, `and` and `or`, in that order of precedence.

## Each is a list of comparisons that must all hold. A comparison is its tokens.
var _clauses: Array[Array] = []


func _init(text: String) -> void:
	for token: RegExMatch in RegEx.create_from_string(r"[<>=!]+|[^\s<>=!]+").search_all(text):
		var word := token.get_string()
		if word == "or" or not _clauses:
			_clauses.append([[]])
		if word == "and":
			_clauses[-1].append([])
		elif word != "or":
			var comparison: Array = _clauses[-1][-1]
			comparison.append(word)


func holds(counters: Dictionary[String, int]) -> bool:
	for clause: Array in _clauses:
		if clause.all(_compare.bind(counters)):
			return true
	return _clauses.is_empty()


func _compare(tokens: Array, counters: Dictionary[String, int]) -> bool:
	var words := PackedStringArray(tokens)
	if words[0] == "not":
		return not _compare(tokens.slice(1), counters)
	var value: int = counters.get(words[0], 0)
	if words.size() < 3:
		return value != 0
	var number := words[2].to_float()
	if value == number:
		return words[1] != "!=" and words[1].ends_with("=")
	return words[1] == "!=" or words[1].begins_with("<" if value < number else ">")
