// `extra` is the place on the light map, where a half leaves a colour as it is.
uniform sampler2D Light;

void main() {
    vec3 light = 2.0 * texture2D(Light, extra.xy).rgb;
    gl_FragColor = texture2D(Texture, uv) * vec4(color.rgb * light * color.a, color.a);
}
