// Vertex code shared by the mesh passes: instancing, clip planes and texture coordinates.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;  // 0 to 255
layout(location = 4) in float hasVertexUv;
layout(location = 5) in vec2 vertexSecondUv;
layout(location = 6) in vec4 vertexChart;
layout(location = 7) in vec3 cellOffset;  // of this copy, in a space that wraps

// These are relative to `origin`, for float precision.
uniform mat4 toClip;
uniform vec4 clipPlanes[4];
uniform vec4 poseRows[3 * MAX_INSTANCES];  // not mat3x4, which takes four vectors in WebGL
uniform vec4 origin;  // w: 1 if planar UVs are in the mesh's frame
uniform mat3 uvTransform;
uniform int instanceCount;  // they are drawn once for each cell
invariant gl_Position;  // the depth prepass and the colour pass must agree

int instanceIndex() { return gl_InstanceID % instanceCount; }
mat3x4 instancePose() {
  int row = 3 * instanceIndex();
  return mat3x4(poseRows[row], poseRows[row + 1], poseRows[row + 2]);
}
mat3 instanceAxes() { return transpose(mat3(instancePose())); }
vec3 instanceScale() { return vec3(length(instanceAxes()[0]), length(instanceAxes()[1]), length(instanceAxes()[2])); }
// Without `cellOffset`, so that all copies are textured alike.
vec3 transformPoint(vec3 local) { return vec4(local, 1.0) * instancePose(); }
vec3 transformedNormal() { return normalize(normal * inverse(instanceAxes())); }

// `margin` moves the first clip plane back.
void setPosition(vec3 point, float margin) {
  vec4 homogeneous = vec4(point, 1.0);
  gl_Position = toClip * homogeneous;
  setClipDistances(vec4(dot(clipPlanes[0], homogeneous) + margin, dot(clipPlanes[1], homogeneous),
                        dot(clipPlanes[2], homogeneous), dot(clipPlanes[3], homogeneous)));
}

// Metres along and down a wall or slope, or east and south on a floor.
vec2 planarUv() {
  vec3 p = origin.w > 0.0 ? position : transformPoint(position) + origin.xyz;
  vec3 n = origin.w > 0.0 ? normalize(normal) : transformedNormal();
  vec3 along = abs(n.y) > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(n.z, 0.0, -n.x));
  return vec2(dot(p, along), dot(p, cross(along, n)));
}

vec2 textureUv() { return (uvTransform * vec3(hasVertexUv > 0.0 ? vertexUv : planarUv(), 1.0)).xy; }
