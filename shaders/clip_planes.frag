// Discards what clip_planes.vert could not clip. Call it last: derivatives are undefined after a discard.
#ifdef CLIP_DISTANCES
void discardIfClipped() {}
#else
in vec4 clipDistances;
in float insideFirstPlane;  // 0 all over a triangle that is wholly behind that plane

// A discard removes all of a pixel's MSAA samples. So at the first plane, a portal's exit, a pixel stays if any part of
// it is inside, or there would be a crack along the sill.
void discardIfClipped() {
  float margin = 0.5 * fwidth(clipDistances.x);
  if (insideFirstPlane == 0.0 || any(lessThan(clipDistances, vec4(-margin, 0.0, 0.0, 0.0)))) discard;
}
#endif
