// `extra` is the place on the light map, where a half leaves a colour as it is, and how much of the dark to make up for.
uniform sampler2D Light;

void main() {
    vec3 light = 2.0 * texture2D(Light, extra.xy).rgb;
    light += extra.z * vec3(0.92, 0.95, 1.0) * max(1.05 - light.r, 0.0);
    vec4 paint = texture2D(Texture, uv);
    // A flame's own colour wins over that of the ground, or grass would turn acid.
    paint.rgb = mix(paint.rgb, vec3(0.5 * (paint.r + paint.g)), clamp(0.8 * (light.r - light.b), 0.0, 0.4));
    gl_FragColor = paint * vec4(color.rgb * light * color.a, color.a);
}
