uniform usampler2D tones;
uniform sampler2D palette;
uniform vec2 corner;
uniform float side;
out vec4 colour;

void main() {
	vec2 pixel = toPixel(gl_FragCoord) - corner;
	vec2 square = floor(pixel / side);
	bool onGrid = all(greaterThanEqual(square, vec2(0))) && all(lessThan(square, vec2(textureSize(tones, 0))));
	uint tone = onGrid ? texelFetch(tones, ivec2(square), 0).r : 0u;

	// Cells large enough are rounded squares, clear of the grid line along their top and left.
	float gap = 1.0 + 2.0 * floor(side / 20.0), radius = side * 0.14;
	vec2 outside = abs(pixel - square * side - (side + 1.0) / 2.0) - (side - gap) / 2.0 + radius;
	float cover = side < 4.0 ? 1.0 : clamp(radius + 0.5 - length(max(outside, 0.0)), 0.0, 1.0);
	colour = tone == 0u ? vec4(0) : texelFetch(palette, ivec2(tone, 0), 0) * cover;
}
