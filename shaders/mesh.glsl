// What every pass over a mesh does with a vertex: place it, slice it, and find its place on the pictures.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 ownUv;
layout(location = 3) in vec4 paint;  // 0 to 255
layout(location = 4) in float hasOwnUv;

uniform mat4 toClip;
uniform vec4 slices[4];  // in the mesh's frame
uniform mat4 picturePose;
uniform mat3 mapping;

void place() {
  vec4 local = vec4(position, 1.0);
  gl_Position = toClip * local;
  gl_ClipDistance[0] = dot(slices[0], local);
  gl_ClipDistance[1] = dot(slices[1], local);
  gl_ClipDistance[2] = dot(slices[2], local);
  gl_ClipDistance[3] = dot(slices[3], local);
}

// Metres along and down a wall or slope, or east and south on a floor.
vec2 onFace() {
  vec3 p = (picturePose * vec4(position, 1.0)).xyz;
  vec3 n = normalize(normal * inverse(mat3(picturePose)));
  vec3 along = abs(n.y) > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(n.z, 0.0, -n.x));
  return vec2(dot(p, along), dot(p, cross(along, n)));
}

vec2 onPictures() { return (mapping * vec3(hasOwnUv > 0.0 ? ownUv : onFace(), 1.0)).xy; }
