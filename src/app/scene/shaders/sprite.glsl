// It draws shapes too, so that a crowd of both in depth order is one draw call.
// For a sprite, `extra` is the place on the light map, the lift, and -1 less its flash.
void main() {
    if (extra.w > -0.5) {
        gl_FragColor = shape();
    } else {
        vec4 paint = texture2D(Texture, uv);
        vec3 lit = paint.rgb * color.rgb * light_at(extra.xy, extra.z);
        gl_FragColor = vec4(mix(lit, vec3(paint.a), -1.0 - extra.w), paint.a) * color.a;
    }
}
