vec3 random3(vec2 cell) {
	uvec2 bits = uvec2(ivec2(cell) + 32768);
	uvec3 hash = (bits.x * 1597334673u ^ bits.y * 3812015801u) * uvec3(1597334673u, 3812015801u, 2798796415u);
	return vec3(hash >> uvec3(8u)) / 16777216.0;
}

// Three channels of value noise, each from 0 to 1.
vec3 value_noise(vec2 point) {
	vec2 cell = floor(point);
	vec2 blend = smoothstep(0.0, 1.0, point - cell);
	vec3 low = mix(random3(cell), random3(cell + vec2(1.0, 0.0)), blend.x);
	vec3 high = mix(random3(cell + vec2(0.0, 1.0)), random3(cell + 1.0), blend.x);
	return mix(low, high, blend.y);
}
