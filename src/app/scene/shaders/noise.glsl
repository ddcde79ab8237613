// What the painters of textures share. Noise repeats after `period` cells, so that textures tile.
const float TAU = 6.2831853;
// Towards the moon.
const vec2 MOON = vec2(-0.57, -0.82);

vec3 chance(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.3719, 0.5303, 0.2897) + cell.yxy * vec3(0.1973, 0.0871, 0.7411) + 0.13);
    mixed = fract(mixed * (mixed.yzx * 61.7 + 23.3));
    return fract(mixed * (mixed.zxy * 47.9 + 31.1));
}

// As `mod`, for whole numbers. Many graphics chips divide a little short, and would give `period` in place of 0.
vec2 wrapped(vec2 cell, vec2 period) {
    return cell - period * floor((cell + 0.5) / period);
}

float wrapped(float cell, float period) {
    return wrapped(vec2(cell), vec2(period)).x;
}

float noise(vec2 at, vec2 period) {
    vec2 low = wrapped(floor(at), period);
    vec2 high = wrapped(low + 1.0, period);
    vec2 share = smoothstep(0.0, 1.0, fract(at));
    return mix(
        mix(chance(low).x, chance(vec2(high.x, low.y)).x, share.x),
        mix(chance(vec2(low.x, high.y)).x, chance(high).x, share.x),
        share.y);
}

// Noise with this many cells across a texture.
float grain(vec2 at, vec2 cells) {
    return noise(at * cells, cells);
}

float clouds(vec2 at, float cells) {
    return 0.55 * grain(at, vec2(cells)) + 0.3 * grain(at, vec2(2.0 * cells)) + 0.15 * grain(at, vec2(5.0 * cells));
}

// The offset from the nearest of some scattered points, that point's own number, and the gap to its border.
vec4 cobble(vec2 at, float cells) {
    vec4 nearest = vec4(9.0);
    float second = 9.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 cell = floor(at * cells) + vec2(x, y);
            vec3 own = chance(wrapped(cell, vec2(cells)));
            vec2 offset = at * cells - cell - own.xy;
            float gap = length(offset);
            second = min(second, max(gap, nearest.w));
            if (gap < nearest.w) nearest = vec4(offset, own.z, gap);
        }
    }
    return vec4(nearest.xyz, second - nearest.w);
}

// 1 inside a shape and 0 outside, from the distance to its edge.
float inside(float gap, float blur) {
    return 1.0 - smoothstep(-blur, blur, gap);
}

vec4 over(vec4 under, vec3 paint, float cover) {
    return mix(under, vec4(paint, 1.0), cover);
}

// The distance to a stroke that narrows to a point.
float blade(vec2 at, vec2 foot, vec2 tip, float width) {
    float share = clamp(dot(at - foot, tip - foot) / dot(tip - foot, tip - foot), 0.0, 1.0);
    return distance(at, mix(foot, tip, share)) - width * (1.0 - share);
}
