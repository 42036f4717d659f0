// What rays and sprites share: the lens, and the lighting of a cube's face.

uniform vec3 eye, right, down, forward;
uniform vec2 centre;
uniform float focal;
uniform vec3 sun, haze;
uniform vec3 middle, reach; // of the cells
uniform int colouring;
uniform sampler2D palette;

const int byPosition = 0, byHeight = 1;

// A ray never lies exactly in a plane of the grid, so that it can be divided by.
vec3 safe(vec3 ray) {
	return mix(ray, vec3(1e-6), lessThan(abs(ray), vec3(1e-6)));
}

vec3 rayThrough(vec2 pixel) {
	vec2 at = (pixel - centre) / focal;
	return safe(normalize(forward + right * at.x + down * at.y));
}

float lowest(vec3 v) { return min(v.x, min(v.y, v.z)); }
float highest(vec3 v) { return max(v.x, max(v.y, v.z)); }

// axisOf marks the one component of v that equals value, or the first if there are more.
vec3 axisOf(vec3 v, float value) {
	return v.x == value ? vec3(1, 0, 0) : v.y == value ? vec3(0, 1, 0) : vec3(0, 0, 1);
}

vec3 paint(vec3 cell, int tone) {
	vec3 at = (cell - middle) / reach;
	float part = colouring == byHeight ? 0.5 + 0.5 * at.z : 0.62 * length(at) - 0.3 * at.z - 0.02;
	tone = colouring <= byHeight ? int(clamp(part, 0.0, 1.0) * 255.0) : max(tone, 1);
	vec3 rgb = texelFetch(palette, ivec2(tone, 0), 0).rgb;
	return rgb * rgb;
}

// filled is 1 if there is a cell at an offset from the one being lit.
float filled(vec3 offset);

// light returns the colour of a point on a face. Local runs from -1 to 1 across the cube, and
// sunlit and open say how much of the sun and of the sky are seen from there.
vec3 light(vec3 base, vec3 point, vec3 local, vec3 normal, float sunlit, float open) {
	vec3 u = abs(normal.yzx), v = abs(normal.zxy);
	vec2 at = clamp(vec2(dot(local, u), dot(local, v)), -1.0, 1.0);

	// Only the three cells over the nearest corner of the face shade it.
	u *= at.x < 0.0 ? -1.0 : 1.0;
	v *= at.y < 0.0 ? -1.0 : 1.0;
	at = abs(at);
	float a = filled(normal + u), b = filled(normal + v), between = filled(normal + u + v);
	vec2 near = at * at;
	float occlusion = max(1.0 - (1.0 - a * near.x) * (1.0 - b * near.y), between * near.x * near.y);
	float ambient = open * (1.0 - 0.62 * occlusion);

	float depth = dot(point - eye, forward);
	float pixels = focal / depth;
	float rim = smoothstep(0.88 - 1.0 / pixels, 1.0, max(at.x, at.y)) * clamp(pixels / 9.0 - 0.3, 0.0, 1.0);

	vec3 sky = mix(vec3(0.18, 0.17, 0.26), vec3(0.38, 0.42, 0.52), 0.5 + 0.5 * normal.z) + 0.3 * max(-dot(normal, forward), 0.0);
	vec3 glow = sky * ambient + vec3(0.8, 0.74, 0.62) * max(dot(normal, sun), 0.0) * sunlit * (1.0 - 0.3 * occlusion);
	vec3 lit = sqrt(min(base * glow * (1.0 - 0.38 * rim), 1.0));

	float far = dot(point - middle, forward) / max(dot(reach, abs(forward)), 12.0);
	return mix(lit, haze, 0.62 * smoothstep(-0.25, 1.1, far));
}
