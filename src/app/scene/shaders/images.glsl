// What sprites and repeated images share. On the light map, a half leaves a colour as it is.
uniform sampler2D Light;

// `lift` is how much of the dark to make up for.
vec3 light_at(vec2 place, float lift) {
    vec3 light = min(2.0 * texture2D(Light, place).rgb, 1.35);
    return mix(light, max(light, 1.0), lift);
}
