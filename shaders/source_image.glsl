// A texture that holds a rectangle of the frame, sampled by normalised device coordinates.
in vec2 ndc;
uniform sampler2D sourceImage;
uniform vec4 sourceTransform;  // scale, offset
uniform vec4 sourceBounds;

vec4 sampleSource(vec2 coord) {
  return textureLod(sourceImage,
                    clamp(coord * sourceTransform.xy + sourceTransform.zw, sourceBounds.xy, sourceBounds.zw), 0.0);
}
