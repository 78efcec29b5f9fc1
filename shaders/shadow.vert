// The vertex stage of the shadow pass.
uniform vec4 light;          // its position, or with a W of 0 the direction toward it
uniform float casterOffset;  // in metres
#ifdef CUTOUT
out vec2 uv;
#endif
#ifndef DEPTH_CLAMP
out vec2 clipDepth;  // Z and W
#endif

void main() {
  vec3 point = transformPoint(position) + cellOffset;
  setPosition(point, 0.0);
  // A slope-scaled depth bias: the face gets the depth of a plane that lies `casterOffset` inside it. That prevents
  // acne, also in corners, and lets no light under a wall that is thicker.
  if (casterOffset > 0.0) {
    float facing = abs(dot(transformedNormal(), point * light.w - light.xyz));
    if (light.w > 0.0) {
      facing = max(facing, 2.0 * casterOffset);
      gl_Position.z = mix(gl_Position.w, gl_Position.z, facing / (facing + casterOffset));
    } else {
      gl_Position.z -= (toClip * light).z * casterOffset / max(facing, 0.05);
    }
  }
#ifndef DEPTH_CLAMP
  // A caster may lie outside the map's depth range, and must not be clipped.
  clipDepth = gl_Position.zw;
  gl_Position.z = 0.0;
#endif
#ifdef CUTOUT
  uv = textureUv();
#endif
}
