// Blurs the light map evenly to both sides of each edge, and mottles it so that no tile is seen to repeat.
// `extra` is the place in metres, and the blur's reach.
void main() {
    vec2 a = extra.zw * vec2(1.0, 0.4);
    vec2 b = extra.zw * vec2(-0.4, 1.0);
    vec3 light = texture2D(Texture, uv).rgb + texture2D(Texture, uv + a).rgb + texture2D(Texture, uv - a).rgb
        + texture2D(Texture, uv + b).rgb + texture2D(Texture, uv - b).rgb;
    float mottle = 0.6 * noise(extra.xy / 7.0, vec2(64.0)) + 0.4 * noise(extra.xy / 2.3, vec2(256.0));
    vec3 tint = mix(vec3(0.8, 0.87, 0.96), vec3(1.18, 1.13, 1.02), mottle);
    gl_FragColor = vec4(0.2 * light * mix(vec3(1.0), tint, color.r), 1.0);
}
