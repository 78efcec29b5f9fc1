// A texture that holds a part of the frame, looked up by GL's device coordinates.
in vec2 device;
uniform sampler2D picture;
uniform vec4 toPicture;  // a scale and an offset
uniform vec4 pictureBounds;

vec4 pictureAt(vec2 place) {
  return textureLod(picture, clamp(place * toPicture.xy + toPicture.zw, pictureBounds.xy, pictureBounds.zw), 0.0);
}
