// A tapered capsule along x, in pixels. A disc has no length, and a polygon is all inside.
// `extra` is the length, the first radius, the radius lost in a pixel, and the finish:
// 0 has a crisp edge, 1 fades from the middle, and 2 also adds to what is beneath.
vec4 shape() {
    float slope = extra.z * inversesqrt(max(1.0 - extra.z * extra.z, 1e-4));
    float along = clamp(uv.x - abs(uv.y) * slope, 0.0, extra.x);
    float radius = extra.y - extra.z * along;
    float depth = radius - length(vec2(uv.x - along, uv.y));
    float share = max(depth, 0.0) / max(radius, 1e-4);
    float cover = mix(clamp(depth + 0.5, 0.0, 1.0), share * share * (2.0 - share), min(extra.w, 1.0)) * color.a;
    return vec4(color.rgb * cover, cover * min(2.0 - extra.w, 1.0));
}
