// Clips by up to four planes: with gl_ClipDistance, or else in clip_planes.frag.
#ifdef CLIP_DISTANCES
void setClipDistances(vec4 distances) {
  gl_ClipDistance[0] = distances.x;
  gl_ClipDistance[1] = distances.y;
  gl_ClipDistance[2] = distances.z;
  gl_ClipDistance[3] = distances.w;
}
#else
out vec4 clipDistances;
out float insideFirstPlane;

void setClipDistances(vec4 distances) {
  clipDistances = distances;
  insideFirstPlane = step(0.0, distances.x);
}
#endif
