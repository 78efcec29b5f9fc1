// Over a portal: its colour, behind the fog that lies between it and the start of its view. Premultiplied.
uniform vec4 paint;
uniform vec4 entry;
out vec4 color;

void main() { color = mix(vec4(fog.rgb, 1.0), paint, clearnessUpTo(entry, normalize(sight))); }
