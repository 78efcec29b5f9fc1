// A view's window, already projected: at its portal's depth, or infinitely far.
layout(location = 0) in vec3 corner;
uniform bool far;
out vec2 device;
invariant gl_Position;

#ifdef SIGHT
uniform mat3 toSight;
out vec3 sight;
#endif

void main() {
  gl_Position = vec4(corner.xy, far ? -1.0 : corner.z, 1.0);
  device = corner.xy;
#ifdef SIGHT
  sight = toSight * vec3(corner.xy, -1.0);
#endif
}
