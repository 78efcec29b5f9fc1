// A surface that is clipped at its view's exit plane, and fogged from there on. surfaces.gd sets the render modes and
// defines any of FLAT, UNLIT, CUTOUT, BLENDED, ADDITIVE, LIGHTMAP, MOTION and BILLBOARD before including it.
#include "noise.gdshaderinc"
#include "view.gdshaderinc"

uniform vec4 tint; // base colour; linear, as is `glow`, the emission
uniform vec3 glow;
uniform vec3 finish; // roughness, metalness, alpha cutoff
uniform bool is_bumpy;
uniform sampler2D color_map : FILTER, REPEAT, hint_default_white;
uniform sampler2D finish_map : FILTER, REPEAT, hint_default_white;
uniform sampler2D glow_map : FILTER, REPEAT, hint_default_white;
uniform sampler2D normal_map : FILTER, REPEAT, hint_normal;
uniform sampler2D occlusion_map : FILTER, REPEAT, hint_default_white;
uniform bool occlusion_on_uv2;
uniform vec4 uv_transform; // scale and offset
#ifdef LIGHTMAP
uniform sampler2D lightmap : filter_linear, repeat_disable;
uniform float lightmap_intensity;
#endif
#ifdef MOTION
uniform vec3 motion_amount;
uniform vec4 motion_field; // 1 / size, speed, the mesh's least y, its height
uniform bool motion_is_waves;
uniform int motion_weight; // none, height, UV or colour
#endif

varying vec3 diffuse;  // diffuse colour, attenuated by fog
varying vec3 specular; // specular colour, attenuated by fog
varying float sun_casts_shadows;
varying vec3 unlit;    // the colour without direct light

void vertex() {
#ifdef MOTION
	vec3 field = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz * motion_field.x;
	float phase = TIME * motion_field.y;
	vec4 weights = clamp(vec4(1.0, (VERTEX.y - motion_field.z) / motion_field.w, 1.0 - UV.y, to_srgb(COLOR.rgb).r), 0.0, 1.0);
	vec3 first = normalize(MODEL_MATRIX[0].xyz);
	vec3 second = 1.3 * normalize(first + 1.2 * normalize(MODEL_MATRIX[2].xyz));
	vec2 angles = TAU * (vec2(dot(field, first), dot(field, second)) - phase * vec2(1.0, 1.25));
	vec3 noise = 2.0 * value_noise(vec2(field.x + 1.7 * field.z, field.y - phase + 0.4 * field.z)) - 1.0;
	VERTEX += motion_amount * weights[motion_weight] * (motion_is_waves ? vec3(dot(sin(angles), vec2(0.65, 0.35))) : noise);
#endif
#ifdef BILLBOARD
	float scale = length(MODEL_MATRIX[0].xyz);
	MODELVIEW_MATRIX = mat4(vec4(scale, 0.0, 0.0, 0.0), vec4(0.0, scale, 0.0, 0.0), vec4(0.0, 0.0, scale, 0.0), MODELVIEW_MATRIX[3]);
#endif
	UV = UV * uv_transform.xy + uv_transform.zw;
}

void fragment() {
	int view = view_number(CAMERA_VISIBLE_LAYERS);
	vec4 albedo = tint * COLOR;
#ifdef FLAT
	ALBEDO = as_shown(to_srgb(albedo.rgb));
#else
	vec4 texel = texture(color_map, UV);
	albedo *= vec4(to_linear(texel.rgb), texel.a);
	vec4 haze = haze_at(view, VERTEX);
	float transmittance = haze.a;
#ifdef ADDITIVE
	haze.rgb = vec3(0.0);
#endif
#ifdef UNLIT
	ALBEDO = as_shown(haze.rgb + to_srgb(albedo.rgb) * transmittance);
#else
	vec2 rough_metal = finish.xy * texture(finish_map, UV).gb;
	ROUGHNESS = max(rough_metal.x, 0.1);
	if (is_bumpy) {
		// The tangent frame comes from screen-space derivatives, so meshes need no tangents.
		vec2 bump = texture(normal_map, UV).xy * 2.0 - 1.0;
		vec3 x = cross(dFdy(VERTEX), NORMAL);
		vec3 y = cross(NORMAL, dFdx(VERTEX));
		float facing = sign(dot(dFdx(VERTEX), x));
		vec3 right = x * dFdx(UV.x) + y * dFdy(UV.x);
		vec3 down = x * dFdx(UV.y) + y * dFdy(UV.y);
		vec3 tangential = right * (bump.x / max(length(right), 1e-18)) - down * (bump.y / max(length(down), 1e-18));
		NORMAL = normalize(tangential * facing + NORMAL * sqrt(max(1.0 - dot(bump, bump), 0.0025)));
	}
	vec3 up = view_fact(view, UPWARD).xyz;
	vec3 ambient = mix(vec3(0.55, 0.52, 0.49), vec3(1.0), 0.5 + 0.5 * dot(NORMAL, up)) - 0.15 * dot(NORMAL, cross(up, VIEW));
#ifdef LIGHTMAP
	ambient = to_linear(texture(lightmap, UV2).rgb) * lightmap_intensity;
#else
	ambient *= view_fact(view, AMBIENT).rgb;
#endif
	ambient *= texture(occlusion_map, occlusion_on_uv2 ? UV2 : UV).r;
	vec3 radiance = albedo.rgb * ambient + glow * to_linear(texture(glow_map, UV).rgb);
	vec3 shown = haze.rgb + to_srgb(tone_mapped(radiance)) * transmittance;
	float gloss = 1.0 - ROUGHNESS * ROUGHNESS;
	unlit = to_linear(shown);
	diffuse = albedo.rgb * transmittance * (1.0 - rough_metal.y * gloss);
	specular = mix(vec3(0.04), albedo.rgb, rough_metal.y) * gloss * transmittance;
	sun_casts_shadows = view_fact(view, AMBIENT).a;
	ALBEDO = vec3(1.0);
	EMISSION = as_shown(shown);
#endif
#ifdef BLENDED
	ALPHA = albedo.a;
#endif
#ifdef CUTOUT
	if (albedo.a < finish.z) {
		discard;
	}
#endif
#endif
	if (!IN_SHADOW_PASS && is_before_exit(view, VERTEX)) {
		discard;
	}
}

#if !defined(FLAT) && !defined(UNLIT)
void light() {
	// GGX, with Kelemen's visibility.
	vec3 halfway = LIGHT + VIEW;
	float length_sq = max(dot(halfway, halfway), 0.04);
	float n_dot_h = dot(NORMAL, halfway);
	float alpha_sq = pow(ROUGHNESS, 4.0);
	float denom = min(n_dot_h * n_dot_h / length_sq, 1.0) * (alpha_sq - 1.0) + 1.0;
	vec3 reflected = diffuse + specular * (alpha_sq / (denom * denom * length_sq));
	vec3 added = reflected * LIGHT_COLOR * (ATTENUATION * max(dot(NORMAL, LIGHT), 0.0) / PI);
	added = max(tone_mapped(unlit + DIFFUSE_LIGHT + added) - unlit - DIFFUSE_LIGHT, 0.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer adds a shadow-casting light in sRGB, which would make it far too bright. level_builder.gd marks such
	// lights with their specular amount, which Godot doubles.
	if (LIGHT_IS_DIRECTIONAL ? sun_casts_shadows > 0.5 : abs(SPECULAR_AMOUNT - 1.25) < 0.01) {
		added = pow((to_srgb(unlit + added) - to_srgb(unlit) + 0.055) / 1.055, vec3(2.4));
	}
#endif
	DIFFUSE_LIGHT += added;
}
#endif
