class_name LimenImages
extends RefCounted
## The level's images that no material uses: its lightmaps, and those of its effects. Each is decoded when first needed.

var _level: LimenExtras
var _textures: Dictionary[Variant, Texture2D] = {}


func _init(level: LimenExtras) -> void:
	_level = level


## By its path in the level. Null if there is none.
func named(path: String) -> Texture2D:
	return _texture(path, _level.section("images").text(path), true)


func lightmap(page: int) -> Texture2D:
	return _texture(page, str(_level.list("lightmaps")[page]), false)


func _texture(key: Variant, base64: String, has_mipmaps: bool) -> Texture2D:
	if base64 and not _textures.has(key):
		var image := Image.new()
		image.load_png_from_buffer(Marshalls.base64_to_raw(base64))
		if has_mipmaps:
			image.generate_mipmaps()
		_textures[key] = ImageTexture.create_from_image(image)
	return _textures.get(key)
