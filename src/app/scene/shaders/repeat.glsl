// One frame of an atlas, over and over. `extra` is the place on the light map, and the colour's alpha the lift.
uniform float Side;
varying vec4 frame;

void main() {
    vec2 texel = clamp(fract(uv) * frame.zw, vec2(0.5), frame.zw - 0.5);
    vec4 paint = texture2D(Texture, (frame.xy + texel) / Side);
    gl_FragColor = vec4(paint.rgb * color.rgb * light_at(extra.xy, color.a), paint.a);
}
