// The textures that tile, as they look in white light. Each is painted once, over 0 to 1.

vec3 meadow(vec2 at) {
    float lush = 0.7 * grain(at, vec2(4.0)) + 0.3 * grain(at, vec2(9.0));
    vec3 paint = mix(vec3(0.255, 0.365, 0.325), vec3(0.285, 0.4, 0.335), smoothstep(0.36, 0.4, lush));
    return mix(paint, vec3(0.325, 0.44, 0.345), smoothstep(0.6, 0.64, lush));
}

vec4 grass(vec2 at) {
    const vec2 BLADES = vec2(50.0, 22.0);
    vec3 paint = meadow(at) * 0.96;
    // Each blade has the colour of where it is rooted, which gives every patch a grassy edge.
    for (int row = 0; row < 4; row++) {
        vec2 place = at * BLADES + float(row) * vec2(0.37, 0.25);
        vec3 own = chance(wrapped(floor(place), BLADES) + 60.0 * float(row));
        vec2 foot = vec2(0.3 + 0.3 * own.x, 0.98);
        float cover = inside(blade(fract(place), foot, vec2(foot.x + 0.6 * own.y - 0.2, 0.05), 0.26), 0.07);
        vec3 root = meadow(at + (foot - fract(place)) / BLADES);
        paint = mix(paint, root * (0.97 + (1.0 - fract(place.y)) * 0.42 * own.z * own.z * own.z), cover);
    }
    return vec4(paint, 1.0);
}

vec4 moss(vec2 at) {
    vec4 cushion = cobble(at + 0.02 * vec2(grain(at, vec2(40.0)), grain(at.yx, vec2(40.0))), 14.0);
    vec3 paint = mix(vec3(0.25, 0.38, 0.26), vec3(0.41, 0.5, 0.29), clouds(at, 5.0));
    paint *= 1.0 + 0.2 * dot(cushion.xy, MOON) * smoothstep(0.0, 0.35, cushion.w);
    float fuzz = grain(at, vec2(170.0));
    return vec4(paint * (0.86 + 0.26 * fuzz + 0.25 * smoothstep(0.88, 0.97, fuzz)), 1.0);
}

vec4 gravel(vec2 at) {
    float wave = at.y * 24.0 + 0.8 * sin(at.x * TAU) + 0.35 * grain(at, vec2(6.0));
    vec4 stone = cobble(at, 130.0);
    float furrow = 0.095 * sin(wave * TAU) + 0.03 * sin(wave * TAU * 2.0 + 1.0);
    vec3 paint = mix(vec3(0.49, 0.47, 0.45), vec3(0.55, 0.52, 0.46), clouds(at, 3.0));
    return vec4(paint * (0.9 + furrow + 0.2 * stone.z + 0.12 * dot(stone.xy, MOON)), 1.0);
}

vec4 paving(vec2 at) {
    vec2 place = (at + 0.005 * vec2(grain(at, vec2(24.0)), grain(at.yx, vec2(24.0)))) * vec2(7.0, 10.0);
    float row = wrapped(floor(place.y), 10.0);
    place.x += 7.0 * chance(vec2(row, 3.0)).x;
    place.x += 0.22 * sin(place.x * TAU * 3.0 / 7.0 + row * 2.0);
    vec3 own = chance(vec2(wrapped(floor(place.x), 7.0), row));
    vec2 offset = (fract(place) - 0.5) * vec2(1.14, 0.8);
    vec2 beyond = max(abs(offset) - vec2(0.45, 0.28), 0.0);
    float gap = length(beyond) - 0.098;
    vec3 paint = mix(vec3(0.38, 0.4, 0.44), vec3(0.47, 0.45, 0.43), own.x) * (0.72 + 0.2 * own.y + 0.36 * clouds(at, 16.0));
    paint *= 1.0 + 0.3 * smoothstep(-0.06, -0.01, gap) * dot(beyond * sign(offset) / max(length(beyond), 1e-4), MOON);
    paint *= 0.95 + 0.1 * grain(at, vec2(200.0));
    float damp = smoothstep(0.5, 0.75, clouds(at, 5.0));
    vec3 joint = mix(vec3(0.19, 0.19, 0.21), vec3(0.22, 0.34, 0.19), damp);
    return vec4(mix(joint, paint, inside(gap + 0.03 * damp, 0.014)), 1.0);
}

vec4 boards(vec2 at) {
    float row = floor(at.y * 16.0);
    float along = at.x * 2.0 + 2.0 * chance(vec2(row, 7.0)).x;
    vec3 own = chance(vec2(mod(floor(along), 2.0), row));
    vec2 place = vec2(fract(along) * 3.0, fract(at.y * 16.0) * 0.375);
    float figure = grain(at + own.xy + vec2(0.0, 0.012 * grain(at + own.yx, vec2(7.0, 20.0))), vec2(5.0, 220.0));
    vec3 paint = mix(vec3(0.46, 0.33, 0.28), vec3(0.56, 0.42, 0.32), own.z) * (0.84 + 0.3 * figure);
    paint *= 1.0 + 0.14 * inside(place.y - 0.045, 0.015);
    paint *= 1.0 - 0.55 * inside(min(place.x, place.y) - 0.018, 0.008);
    vec2 peg = abs(place - vec2(1.5, 0.195)) - vec2(1.4, 0.085);
    return vec4(paint * (1.0 - 0.45 * inside(length(peg) - 0.016, 0.008)), 1.0);
}

// Pairs of mats, each pair at right angles to its neighbours.
vec4 tatami(vec2 at) {
    vec2 pair = floor(at * 2.0);
    vec2 place = mod(pair.x + pair.y, 2.0) < 0.5 ? fract(at * 2.0) : fract(at.yx * 2.0);
    vec3 own = chance(pair * 2.0 + floor(place.y * 2.0));
    vec2 edge = vec2(1.0, 0.5) - abs(vec2(place.x * 2.0 - 1.0, fract(place.y * 2.0) - 0.5));
    vec3 paint = mix(vec3(0.5, 0.51, 0.34), vec3(0.57, 0.52, 0.35), own.x);
    paint *= 0.88 + 0.05 * sin(place.y * TAU * 24.0) + 0.16 * grain(place, vec2(110.0, 8.0));
    paint *= 0.88 + 0.12 * smoothstep(0.0, 0.25, min(edge.x, edge.y));
    vec3 hem = vec3(0.17, 0.24, 0.24) * (1.0 + 0.25 * sin(place.x * TAU * 20.0));
    paint = mix(paint, hem, inside(edge.y - 0.045, 0.006));
    return vec4(paint * (1.0 - 0.5 * inside(min(edge.x, edge.y) - 0.008, 0.006)), 1.0);
}

// Rounded tiles that run from the eaves, at y = 0, up to the ridge.
vec4 roof(vec2 at) {
    float across = fract(at.x * 8.0) - 0.5;
    float roll = inside(abs(across) - 0.24, 0.05);
    float course = at.y * 8.0 + mix(1.2, -1.2, roll) * across * across;
    vec3 own = chance(mod(floor(vec2(at.x * 8.0, course)), 8.0));
    float shade = mix(0.5 + 0.7 * (abs(across) - 0.24), 1.1 - 5.0 * across * across - 0.4 * across, roll);
    shade *= (0.88 + 0.2 * own.x) * (1.0 - 0.3 * smoothstep(0.78, 1.0, fract(course)));
    return vec4(vec3(0.8) * shade * (0.85 + 0.3 * clouds(at, 3.0)), 1.0);
}

// A wall's face from under the eaves to the ground, eight times over: plaster between posts, on a footing of stone.
vec4 plaster(vec2 sheet) {
    vec2 at = vec2(sheet.x, fract(sheet.y * 8.0));
    vec3 paint = vec3(0.9, 0.87, 0.8) * (0.9 + 0.12 * grain(at, vec2(40.0, 2.0)));
    paint = mix(paint, vec3(0.3, 0.2, 0.16), inside(abs(fract(at.x * 2.0) - 0.5) - 0.035, 0.008));
    float block = at.x * 9.0;
    vec3 footing = vec3(0.42, 0.43, 0.46) * (0.8 + 0.4 * chance(vec2(floor(block), 1.0)).x);
    footing *= 0.5 + 0.5 * inside(abs(fract(block) - 0.5) - 0.45, 0.03);
    paint = mix(paint, footing, smoothstep(0.72, 0.75, at.y));
    return vec4(paint * (0.4 + 0.6 * smoothstep(0.05, 0.3, at.y)), 1.0);
}

vec4 rock(vec2 at) {
    vec4 slab = cobble(at + 0.06 * vec2(clouds(at, 5.0), clouds(at.yx, 5.0)), 4.0);
    float crack = inside(slab.w - 0.015, 0.02) * smoothstep(0.4, 0.6, grain(at, vec2(5.0)));
    float shade = 0.58 + 0.08 * slab.z + 0.26 * clouds(at, 8.0) + 0.1 * grain(at, vec2(90.0)) - 0.25 * crack;
    float lichen = smoothstep(0.66, 0.72, clouds(at + 0.3, 12.0));
    return vec4(mix(vec3(shade), vec3(0.8, 0.92, 0.76), 0.5 * lichen), 1.0);
}

// Treetops without end, under the moon.
vec4 canopy(vec2 at) {
    vec2 ragged = at + 0.012 * vec2(grain(at, vec2(70.0)), grain(at.yx, vec2(70.0)));
    vec4 bough = cobble(ragged, 30.0);
    vec4 crown = cobble(ragged - 0.8 * bough.xy / 30.0, 7.0);
    float light = 0.62 + 0.62 * dot(crown.xy, MOON) - 0.6 * dot(crown.xy, crown.xy) + 0.3 * dot(bough.xy, MOON);
    light *= (0.4 + 0.6 * smoothstep(0.0, 0.25, crown.w)) * (0.8 + 0.4 * grain(at, vec2(190.0)));
    vec3 leaf = mix(vec3(0.11, 0.23, 0.27), vec3(0.14, 0.2, 0.32), crown.z);
    return vec4(mix(vec3(0.025, 0.04, 0.075), leaf, clamp(light, 0.0, 1.2)), 1.0);
}

// What fills a cone of sight, so that it is never taken for light.
vec4 hatch(vec2 at) {
    return vec4(0.5 + 0.5 * inside(abs(fract(at.x + at.y) - 0.5) - 0.13, 0.07));
}
