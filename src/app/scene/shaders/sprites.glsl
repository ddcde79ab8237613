// Sheets of cut-out pictures, with their colours multiplied by their cover.

// Four crowns: pine, cedar, cherry and maple.
vec4 trees(vec2 sheet) {
    float kind = floor(sheet.x * 2.0) + 2.0 * floor(sheet.y * 2.0);
    vec2 at = fract(sheet * 2.0) * 2.0 - 1.0;
    vec3 dark = kind < 1.5 ? vec3(0.035, 0.075, 0.11) : kind < 2.5 ? vec3(0.17, 0.12, 0.25) : vec3(0.12, 0.06, 0.13);
    vec3 pale = kind < 0.5 ? vec3(0.15, 0.31, 0.33) : kind < 1.5 ? vec3(0.14, 0.26, 0.35)
        : kind < 2.5 ? vec3(0.58, 0.46, 0.64) : vec3(0.42, 0.2, 0.26);
    vec4 leaf = cobble(sheet, kind < 1.5 ? 80.0 : 60.0);
    // Each leaf is wholly of one bough, which makes the edges leafy.
    vec2 place = at - leaf.xy * (kind < 1.5 ? 0.05 : 0.066);
    vec4 paint = vec4(0.0, 0.005, 0.02, 0.75) * inside(length(at) - 0.8, 0.17);
    for (int bough = 0; bough < 24; bough++) {
        float rank = float(bough) / 23.0;
        vec3 own = chance(vec2(bough, kind + 5.0));
        float turn = float(bough) * 2.4 + kind;
        // Where a multiply and an add are fused, the last rank comes out a little over 1.
        vec2 centre = 0.64 * sqrt(max(1.0 - rank, 0.0)) * vec2(cos(turn), sin(turn)) - vec2(0.0, 0.12 * rank);
        vec2 offset = (place - centre) / (0.2 + 0.09 * own.x) * vec2(1.0, kind < 0.5 ? 1.45 : 1.1);
        paint.rgb *= 1.0 - 0.4 * inside(length(offset + 0.3 * MOON) - 1.0, 0.25);
        float light = 0.22 + 0.36 * rank + 0.3 * dot(offset, MOON) + 0.3 * dot(centre, MOON) + 0.24 * leaf.z;
        paint = over(paint, mix(dark, pale, clamp(light, 0.0, 1.1)), inside(length(offset) - 1.0, 0.04));
    }
    return paint;
}

vec4 tuft(vec2 at, float seed, vec3 bloom, float blooms) {
    vec4 paint = vec4(0.0, 0.0, 0.0, 0.2) * inside(length((at - vec2(0.05, 0.5)) * vec2(1.0, 2.6)) - 0.42, 0.25);
    for (int stalk = 0; stalk < 9; stalk++) {
        vec3 own = chance(vec2(stalk, seed));
        float lean = float(stalk) / 4.0 - 1.0;
        vec2 tip = vec2(0.62 * lean + 0.2 * own.x - 0.1, -0.25 - 0.45 * own.y + 0.4 * lean * lean);
        vec2 bent = at + vec2(0.5 * lean * (0.5 - at.y) * (at.y - tip.y), 0.0);
        vec3 green = mix(vec3(0.2, 0.33, 0.29), vec3(0.62, 0.76, 0.55), clamp(0.45 - 0.7 * at.y + 0.2 * own.z, 0.0, 1.0));
        paint = over(paint, green, inside(blade(bent, vec2(0.2 * lean, 0.5), tip, 0.1), 0.025));
        paint = over(paint, bloom, step(own.z, blooms) * inside(distance(at, tip) - 0.1, 0.025));
    }
    return paint;
}

vec4 fern(vec2 at) {
    vec4 paint = vec4(0.0, 0.0, 0.0, 0.3) * inside(length(at + 0.1 * MOON) - 0.5, 0.3);
    for (int frond = 0; frond < 7; frond++) {
        float turn = float(frond) * 2.4;
        vec2 way = vec2(cos(turn), sin(turn));
        float along = dot(at * vec2(1.0, 1.25), way) / 0.88;
        float across = abs(dot(at * vec2(1.0, 1.25), vec2(-way.y, way.x)) - 0.15 * along * along);
        float width = 0.72 * along * (1.0 - along) * (0.65 + 0.35 * sin((along - across) * 44.0));
        float cover = inside(across - width, 0.025) * step(0.0, along) * step(along, 1.0);
        paint = over(paint, vec3(0.42, 0.62, 0.42) * (0.65 + 0.45 * along + 0.15 * dot(way, MOON)), cover);
    }
    return paint;
}

// Small ovals strewn about: pebbles, petals or leaves.
vec4 strewn(vec2 at, float seed, float count, float size, vec3 first, vec3 second) {
    vec4 paint = vec4(0.0);
    for (int piece = 0; piece < 9; piece++) {
        vec3 own = chance(vec2(piece, seed));
        vec2 way = vec2(cos(own.z * TAU), sin(own.z * TAU));
        vec2 offset = (at - (own.xy - 0.5) * (1.7 - 3.0 * size)) / (size * (0.6 + 0.6 * fract(own.z * 7.0)));
        offset += 0.6 * way * dot(offset, way);
        float shown = step(float(piece), count - 0.5);
        paint = over(paint, vec3(0.03), 0.4 * shown * inside(length(offset + 0.4 * MOON) - 1.0, 0.3));
        paint = over(paint, mix(first, second, own.x) * (1.0 + 0.22 * dot(offset, MOON)), shown * inside(length(offset) - 1.0, 0.15));
    }
    return paint;
}

vec4 kerb(vec2 at, vec2 sheet) {
    float gap = length(max(abs(at) - 0.56, 0.0)) - 0.3 + 0.1 * grain(sheet, vec2(20.0));
    vec4 paint = vec4(0.0, 0.0, 0.0, 0.6) * inside(gap - 0.1, 0.06);
    float shade = (0.42 + 0.16 * clouds(sheet, 24.0)) * (1.0 - 0.25 * smoothstep(-0.2, 0.0, gap));
    return over(paint, vec3(0.97, 0.99, 1.04) * shade, inside(gap, 0.04));
}

// Sixteen small things for the ground, in the order of `Sprig` in dressing.rs.
vec4 sprigs(vec2 sheet) {
    float kind = floor(sheet.x * 4.0) + 4.0 * floor(sheet.y * 4.0);
    vec2 at = fract(sheet * 4.0) * 2.0 - 1.0;
    if (kind < 4.5) {
        vec3 bloom = kind < 2.5 ? vec3(1.0, 0.9, 0.62) : kind < 3.5 ? vec3(0.9, 0.6, 0.95) : vec3(1.0, 0.4, 0.34);
        return tuft(at, kind, bloom, kind < 1.5 ? -1.0 : 0.6);
    }
    if (kind < 5.5) return fern(at);
    if (kind < 7.5) return strewn(at, kind, kind - 3.0, 0.24, vec3(0.4, 0.42, 0.46), vec3(0.52, 0.51, 0.5));
    if (kind < 9.5) return strewn(at, kind, 9.0, 0.09, vec3(1.0, 0.68, 0.76), vec3(1.0, 0.86, 0.88));
    if (kind < 10.5) return strewn(at, kind, 6.0, 0.13, vec3(0.74, 0.3, 0.2), vec3(0.8, 0.55, 0.24));
    if (kind < 11.5) return kerb(at, sheet);
    float ragged = length(at) - 0.3 - 0.6 * clouds(sheet, 16.0);
    if (kind < 13.5) return moss(sheet * 0.75) * inside(ragged + 0.12 * grain(sheet, vec2(110.0)) - 0.06, 0.04);
    // Old flagstones, sunk in the grass.
    vec4 flag = cobble(sheet + 0.008 * grain(sheet, vec2(50.0)), 16.0);
    float is_left = step(length(at - flag.xy * 0.5), 0.5) * step(0.25, flag.z);
    float gap = max(0.2 - flag.w, length(flag.xy) - 0.5);
    vec3 stone = vec3(0.45, 0.47, 0.45) * (0.8 + 0.2 * flag.z + 0.2 * clouds(sheet, 40.0) + 0.15 * dot(flag.xy, MOON));
    return over(vec4(0.0, 0.0, 0.0, 0.35) * inside(gap - 0.06, 0.05), stone, inside(gap, 0.025)) * is_left;
}
