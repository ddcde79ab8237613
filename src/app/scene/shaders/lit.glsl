// `extra` is the place on the light map, where a half leaves a colour as it is, and the least light to take.
uniform sampler2D Light;

void main() {
    vec3 light = max(2.0 * texture2D(Light, extra.xy).rgb, extra.z * vec3(0.78, 0.84, 1.0));
    vec4 paint = texture2D(Texture, uv);
    // A flame's own colour wins over that of the ground, or grass would turn acid.
    paint.rgb = mix(paint.rgb, vec3(0.5 * (paint.r + paint.g)), clamp(0.8 * (light.r - light.b), 0.0, 0.4));
    gl_FragColor = paint * vec4(color.rgb * light * color.a, color.a);
}
