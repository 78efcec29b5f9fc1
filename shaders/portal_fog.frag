// A portal's colour, behind the fog between it and the start of its parent view. The output is premultiplied.
uniform vec4 portalColor;
uniform vec4 entrancePlane;
out vec4 color;

void main() { color = behindFog(portalColor, 1.0, entrancePlane, normalize(viewRay)); }
