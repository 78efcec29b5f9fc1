uniform vec4 baseColor;  // sRGB
uniform mat4 pose;       // into the space, about the origin of its lighting
uniform mat3 normalPose;
uniform vec2 exitSlack;  // how far behind the exit a surface is drawn: one that crosses it, and one that faces the eye
out vec4 tint;
out vec3 point;
out vec3 facing;
out vec2 uv;

vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }

void main() {
  place();
  bool facesEye = dot(slices[0].xyz, normal) < -0.9999 * length(slices[0].xyz);
  gl_ClipDistance[0] += facesEye ? exitSlack.y : exitSlack.x;
#ifdef LIT
  tint = vec4(toLinear(baseColor.rgb) * toLinear(paint.rgb / 255.0), baseColor.a * paint.a / 255.0);
  point = (pose * vec4(position, 1.0)).xyz;
  facing = normalize(normalPose * normal);
#else
  tint = vec4(baseColor.rgb * (paint.rgb / 255.0), 1.0);
#endif
#if defined(RULED)
  const vec2 betweenLines = vec2(0.375);
  uv = hasOwnUv > 0.0 ? betweenLines : onFace();
#elif defined(COLOR_MAP)
  uv = onPictures();
#endif
}
