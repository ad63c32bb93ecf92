// A sheet of liquid or ice on one tile.
// trait.x: the sides on which it ends. trait.y: its depth in measures. trait.z: how fast it runs, to 1.

varying vec3 place;
varying vec2 at;
varying float level;
flat varying vec3 tone;
flat varying vec3 sheet;

#ifdef VERTEX
void main() {
    place = worldPlace();
    at = position.xz;
    level = normal.y;
    tone = instanceColor;
    sheet = trait.xyz;
    receiveShadows(place);
    gl_Position = projected(place);
}
#else
void main() {
    float swell = noise(place.xz * 0.06 + time * sheet.z * vec2(0.012, 0.007));
    float ripple = noise(place.zx * 0.13 + swell * 0.2 - time * sheet.z * 0.02);
    // What is shallow draws back from its edge into a puddle.
    float shrink = smoothstep(8.0, 0.0, sheet.y);
    float inset = insetOf(at, int(sheet.x)) - shrink * (0.08 + swell * 0.4);
    if (inset < -0.001) discard;
    float rim = smoothstep(0.1, 0.03, inset);
    float gleam = sheet.z > 0.0 ? smoothstep(0.62, 0.66, ripple) : smoothstep(0.02, 0.0, abs(ripple - 0.5));
    vec3 color = tone * mix(1.1, 0.6, smoothstep(4.0, 48.0, sheet.y)) * (0.85 + swell * 0.3);
    vec3 pale = mix(tone, vec3(1.0), mix(0.3, 0.75, sheet.z > 0.0 ? sheet.z : 1.0));
    color = level > 0.5 ? mix(color, pale, max(rim * 0.8, gleam * 0.55)) : color * 0.8;
    vec3 up = vec3(0.0, 1.0, 0.0);
    color = moonlit(color) * (ambientOn(up) + sunOn(up) * min(underClouds(place), getShadowMask()));
    float clear = sheet.z * smoothstep(14.0, 0.0, sheet.y) * 0.3;
    Blend tile = blendAt(place.xz);
    color += tone * glowAt(tile);
    show(fogged(color, sightAt(tile), place), 0.94 - clear);
}
#endif
