// What every pass over a mesh does with a vertex: place it, slice it, and find its place on the pictures.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 ownUv;
layout(location = 3) in vec4 paint;  // 0 to 255
layout(location = 4) in float hasOwnUv;
layout(location = 5) in vec2 ownSecondUv;

// These count from an anchor, so that floats are exact enough.
uniform mat4 toClip;
uniform vec4 slices[4];
uniform mat3x4 poses[MOST_INSTANCES];
uniform vec4 anchor;  // and whether the mesh carries its pictures with it
uniform mat3 mapping;
invariant gl_Position;  // a depth pass and the one that shades must agree

mat3 axes() { return transpose(mat3(poses[gl_InstanceID])); }
vec3 stretches() { return vec3(length(axes()[0]), length(axes()[1]), length(axes()[2])); }
vec3 posed(vec3 own) { return vec4(own, 1.0) * poses[gl_InstanceID]; }
vec3 posedNormal() { return normalize(normal * inverse(axes())); }

void place(vec3 point) {
  vec4 placed = vec4(point, 1.0);
  gl_Position = toClip * placed;
  gl_ClipDistance[0] = dot(slices[0], placed);
  gl_ClipDistance[1] = dot(slices[1], placed);
  gl_ClipDistance[2] = dot(slices[2], placed);
  gl_ClipDistance[3] = dot(slices[3], placed);
}

// Metres along and down a wall or slope, or east and south on a floor.
vec2 onFace() {
  vec3 p = anchor.w > 0.0 ? position : posed(position) + anchor.xyz;
  vec3 n = anchor.w > 0.0 ? normalize(normal) : posedNormal();
  vec3 along = abs(n.y) > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(n.z, 0.0, -n.x));
  return vec2(dot(p, along), dot(p, cross(along, n)));
}

vec2 onPictures() { return (mapping * vec3(hasOwnUv > 0.0 ? ownUv : onFace(), 1.0)).xy; }
