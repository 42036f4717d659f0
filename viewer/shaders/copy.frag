uniform sampler2D still;
out vec4 colour;

void main() {
	colour = vec4(texelFetch(still, ivec2(gl_FragCoord.xy), 0).rgb, 1);
}
