// Exponential height fog along the segment of a ray that lies in one space.
uniform vec4 fog;             // colour, density
uniform vec4 fogStart;        // the plane at which the segment begins
uniform vec4 fogHeightPlane;  // gives a point's height over the fog's base, times the falloff

// The fraction of light that passes `pathLength` metres. Heights are in the units of fogHeightPlane.
float transmittance(float pathLength, float height, float heightDelta) {
  float absDelta = max(abs(heightDelta), 1e-3);
  float peakDensity = exp(-max(height + min(heightDelta, 0.0), -30.0));
  return exp(-fog.a * peakDensity * (pathLength / absDelta) * (1.0 - exp(-absDelta)));
}
