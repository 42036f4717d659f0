// Casts rays through a scene.Volume, whose lowest corner is the origin.
uniform usampler2D bits, clearance;
uniform vec3 size, bricks;
uniform int stride, planeWords, toneBits; // in 32-bit words
uniform vec3 stageMin, stageMax;
#if DRAFT
const int samples = 1;
#else
uniform int samples;
#endif
uniform bool shadows;
out vec4 colour;

const float brickSide = 4.0;
const int walk = 24;

uint fetch(usampler2D table, int index) {
	return texelFetch(table, ivec2(index & 4095, index >> 12), 0).r;
}

int bitAt(vec3 cell, int plane) {
	int x = int(cell.x);
	return int(fetch(bits, int(cell.z * size.y + cell.y) * stride + (x >> 5) + plane) >> (x & 31) & 1u);
}

vec3 lit; // the cell being lit

float filled(vec3 offset) { return float(bitAt(lit + offset, 0)); }

// trace reports whether a ray meets a cell within a distance, and which. It leaps through empty
// bricks, walks cell by cell for a while, and tries leaping again.
bool trace(vec3 from, vec3 ray, float limit, out vec3 cell) {
	vec3 inverse = 1.0 / ray, ahead = step(0.0, ray), way = sign(ray), pace = abs(inverse);
	vec3 low = (0.5 - from) * inverse, high = (size - 0.5 - from) * inverse;
	float t = max(highest(min(low, high)), 0.0), end = min(lowest(max(low, high)), limit);
	bool hit = false;
	cell = vec3(1);
	while (t < end && !hit) {
		float clear;
		do {
			vec3 brick = floor((from + ray * t) / brickSide);
			clear = float(fetch(clearance, int((brick.z * bricks.y + brick.y) * bricks.x + brick.x)));
			float leave = lowest(((brick + ahead + way * (clear - 1.0)) * brickSide - from) * inverse);
			t = clear > 0.0 ? max(leave, t) + 0.002 : t;
		} while (clear > 0.0 && t < end);

		vec3 next = floor(from + ray * t), crossing = (next + ahead - from) * inverse;
		for (int i = 0; i < walk && t < end && !hit; i++) {
			cell = next;
			hit = bitAt(cell, 0) != 0;
			t = lowest(crossing);
			vec3 crossed = step(crossing, vec3(t));
			next += crossed * way;
			crossing += crossed * pace;
		}
		t += 0.002;
	}
	return hit;
}

// spiral spreads the samples evenly over a disc.
vec2 spiral(int i) {
	float angle = 2.39996 * float(i);
	return samples == 1 ? vec2(0) : sqrt((float(i) + 0.5) / float(samples)) * vec2(cos(angle), sin(angle));
}

// shade returns one sample's colour, multiplied by its opacity.
vec4 shade(int i) {
	vec2 spot = spiral(i);
	vec3 ray = rayThrough(toPixel(gl_FragCoord) + 0.6 * spot);

	// Starting near the cells keeps distances small, and so exact.
	vec3 from = eye + ray * max(dot(size / 2.0 - eye, ray) - length(size) / 2.0, 0.0);
	bool hit = trace(from, ray, 1e9, lit);
	vec3 enter = (lit + step(ray, vec3(0)) - from) / ray;
	float distance = highest(enter);
	vec3 normal = -sign(ray) * axisOf(enter, distance), point = from + ray * distance;

	float sunlit = 0.85, open = 0.9;
	vec4 missed = vec4(0);
#if !DRAFT
	bool grounded = false;
	if (!hit) {
		point = eye + ray * ((stageMin.z - eye.z) / ray.z);
		normal = vec3(0, 0, 1);
		grounded = shadows && eye.z > stageMin.z && ray.z < 0.0
			&& all(greaterThan(point.xy, stageMin.xy)) && all(lessThan(point.xy, stageMax.xy));
	}
	vec3 blocker, above = point + normal * 0.01;
	bool seen = shadows && hit || grounded;
	vec3 aside = normalize(cross(sun, vec3(0, 0, 1)));
	vec3 toSun = safe(normalize(sun + 0.045 * (aside * spot.x + cross(sun, aside) * spot.y)));
	sunlit = trace(above, toSun, seen && dot(normal, sun) > 0.0 ? 1e9 : 0.0, blocker) ? 0.12 : 1.0;
	if (shadows && samples > 1) {
		spot = spiral((i * 3 + 1) % samples);
		vec3 toSky = safe(normal.yzx * spot.x + normal.zxy * spot.y + normal * sqrt(1.0 - dot(spot, spot)));
		open = trace(above, toSky, hit ? 14.0 : 0.0, blocker) ? 0.3 : 1.15;
	}
	missed.a = grounded ? 0.5 * (1.0 - sunlit) : 0.0;
#endif

	int tone = 0;
	for (int k = 0; k < toneBits; k++) {
		tone |= bitAt(lit, (k + 1) * planeWords) << k;
	}
	return hit ? vec4(light(paint(lit + 0.5, tone), point, (point - lit) * 2.0 - 1.0, normal, sunlit, open), 1) : missed;
}

void main() {
	colour = vec4(0);
	for (int i = 0; i < samples; i++) {
		colour += shade(i) / float(samples);
	}
}
