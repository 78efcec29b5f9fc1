// The fog on the stretch of a sight line that runs in one space.
uniform vec4 fog;       // its colour, and its density
uniform vec4 fogStart;  // the plane at which the stretch begins
uniform vec4 fogRise;   // a point's height over the fog's base, in heights over which it thins to 1/e

// The share of light that passes `span` metres, which start at one such height and climb by another.
float clearness(float span, float height, float climb) {
  float steep = max(abs(climb), 1e-3);
  float densest = exp(-max(height + min(climb, 0.0), -30.0));
  return exp(-fog.a * densest * (span / steep) * (1.0 - exp(-steep)));
}
