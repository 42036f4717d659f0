// One cube, with the eye at the origin.
flat in vec4 cube; // its middle and half side
flat in vec3 base;
flat in int around;
out vec4 colour;

float filled(vec3 offset) {
	return float(around >> int(dot(offset, vec3(1, 3, 9)) + 13.5) & 1);
}

void main() {
	vec3 ray = rayThrough(toPixel(gl_FragCoord)), inverse = 1.0 / ray;
	vec3 enter = cube.xyz * inverse - cube.w * abs(inverse);
	float distance = highest(enter);
	if (distance > lowest(cube.xyz * inverse + cube.w * abs(inverse))) {
		discard;
	}
	vec3 point = ray * distance;
	colour = vec4(light(base, point, (point - cube.xyz) / cube.w, -sign(ray) * axisOf(enter, distance), 0.85, 0.9), 1);
}
