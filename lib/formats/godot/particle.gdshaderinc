// Draws the particles of an effect that psconv wrote.
//
// Their own engines blend the values of the screen, as the Compatibility renderer does. Forward+
// and Mobile blend linear light. There, a particle is given the colour and alpha that bring a pile
// of `overlap` such particles, on a grey of GROUND, to the colour that it has in its own engine.

const vec3 GROUND = vec3(0.3);
const float TINY = 0.00001;

// It has no source_color hint, since the values of the screen are wanted in every renderer.
uniform sampler2D albedo_texture : hint_default_white, filter_linear_mipmap, repeat_disable;
uniform float opacity : hint_range(0.0, 1.0) = 1.0;
// The particle's own alpha counts as 1. The texture's still acts.
uniform bool ignores_alpha = false;
// How many particles typically cover one pixel.
uniform float overlap : hint_range(1.0, 100.0) = 1.0;

group_uniforms Line;
// If this is above 0, a particle is a line. It runs to `tail`, in the particle's own axes.
uniform float line_width = 0.0;
uniform vec3 tail = vec3(0.0);
uniform vec3 tail_spread = vec3(0.0);
group_uniforms;

// Both are from the particle to a corner of its unit quad, in view space.
vec3 sprite_corner(vec2 uv, vec2 size, float angle) {
	vec2 corner = vec2(uv.x - 0.5, 0.5 - uv.y) * size;
	return vec3(mat2(vec2(cos(angle), -sin(angle)), vec2(sin(angle), cos(angle))) * corner, 0.0);
}

vec3 line_corner(vec2 uv, vec3 along, vec3 to_eye, float width) {
	vec3 side = cross(along, to_eye);
	return along * uv.y + side / max(length(side), TINY) * (uv.x - 0.5) * width;
}

// From -1 to 1 on each axis, and evenly spread over the particles.
vec3 jitter(int particle) {
	return 2.0 * fract(0.5 + float(particle) * vec3(0.8191725, 0.6710436, 0.5497005)) - 1.0;
}

void vertex() {
	if (ignores_alpha) {
		COLOR.a = 1.0;
	}
	mat4 to_view = VIEW_MATRIX * MODEL_MATRIX;
	vec3 centre = to_view[3].xyz;
	vec2 scale = vec2(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz));
	if (line_width > 0.0) {
		vec3 along = mat3(to_view) * (tail + tail_spread * jitter(INSTANCE_ID));
		bool is_orthogonal = PROJECTION_MATRIX[3][3] > 0.5;
		vec3 to_eye = is_orthogonal ? vec3(0.0, 0.0, 1.0) : -centre;
		VERTEX = centre + line_corner(UV, along, to_eye, line_width * scale.x);
	} else {
		VERTEX = centre + sprite_corner(UV, 2.0 * abs(VERTEX.xy) * scale, INSTANCE_CUSTOM.x);
	}
}

vec3 linear(vec3 screen) {
	return mix(pow((screen + 0.055) / 1.055, vec3(2.4)), screen / 12.92, lessThan(screen, vec3(0.04045)));
}

#if defined(BLEND_ADD)

// Compatibility darkens a dim colour a little, but not a low alpha.
vec4 on_screen(vec4 color) {
	float most = max(max(color.r, color.g), max(color.b, TINY));
	return vec4(color.rgb / most, color.a * most);
}

vec4 in_linear_light(vec4 color) {
	vec3 light = color.rgb * color.a;
	vec3 pile = clamp(light * overlap, vec3(0.001), 1.0 - GROUND);
	return vec4(light * (linear(GROUND + pile) - linear(GROUND)) / pile, 1.0);
}

#elif defined(BLEND_MUL)

vec4 on_screen(vec4 color) {
	return vec4(mix(vec3(1.0), color.rgb, color.a), 1.0);
}

vec4 in_linear_light(vec4 color) {
	return vec4(linear(GROUND * on_screen(color).rgb) / linear(GROUND), 1.0);
}

#else

vec4 on_screen(vec4 color) {
	return color;
}

// One alpha serves all three channels, so it is fitted by least squares, and the colour makes up the rest.
vec4 in_linear_light(vec4 color) {
	float cover = 1.0 - pow(max(1.0 - color.a, 0.0), overlap);
	vec3 change = linear(mix(GROUND, color.rgb, cover)) - linear(GROUND);
	vec3 whole_change = linear(color.rgb) - linear(GROUND);
	float share = (dot(change, whole_change) + TINY * cover) / (dot(whole_change, whole_change) + TINY);
	vec3 shown = max(linear(GROUND) + change / max(share, TINY), 0.0);
	return vec4(shown, 1.0 - pow(max(1.0 - share, 0.0), 1.0 / overlap));
}

#endif

// Godot imports an image without mipmaps at first, so one that is drawn small is averaged here.
vec4 texel_at(vec2 uv, vec2 across, vec2 down) {
	if (length(across * vec2(textureSize(albedo_texture, 0))) < 2.0) {
		return textureGrad(albedo_texture, uv, across, down);
	}
	vec2 one = 0.5 * across + 0.2 * down;
	vec2 other = 0.5 * down - 0.2 * across;
	vec4 sum = vec4(0.0);
	for (float side = -1.0; side < 2.0; side += 2.0) {
		sum += textureGrad(albedo_texture, uv + side * one, 0.5 * across, 0.5 * down);
		sum += textureGrad(albedo_texture, uv + side * other, 0.5 * across, 0.5 * down);
	}
	return sum / 4.0;
}

void fragment() {
	vec4 color = texel_at(UV, dFdx(UV), dFdy(UV)) * clamp(COLOR, 0.0, 1.0);
	color.a *= opacity;
	color = OUTPUT_IS_SRGB ? on_screen(color) : in_linear_light(color);
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
