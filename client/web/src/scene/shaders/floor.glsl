// Everything flat: water, the mist over what is unseen, and land that is too far off for its chunk.

varying vec3 place;

#ifdef VERTEX
void main() {
    place = worldPlace();
    receiveShadows(place);
    gl_Position = projected(place);
}
#else
// `shore` runs from 0 in the middle of a tile of water to 0.5 where it meets land.
vec3 water(vec3 color, float shore) {
    float swell = noise((place.xz - drift * 0.4) * 0.045);
    float chop = noise(place.xz * vec2(0.07, 0.16) + time * vec2(0.008, -0.012) + swell * 0.1);
    float near = nearness(place);
    color *= 1.0 + (smoothstep(0.44, 0.56, swell) - 0.5) * 0.14 * near;
    color = mix(color, vec3(0.2, 0.72, 0.7), smoothstep(0.0, 0.42, shore) * 0.7);
    // The noise repeats, so the glints come in patches that are much larger than its period.
    float glint = smoothstep(0.67, 0.69, chop) * smoothstep(0.5, 0.62, noise(place.zx * 0.0173 + time * 0.004)) * 0.4;
    float surf = shore + (chop - 0.5) * 0.16 + sin(time * 1.1 + swell * 14.0) * 0.035;
    float foam = smoothstep(0.43, 0.46, surf) * 0.8 + smoothstep(0.03, 0.015, abs(surf - 0.25)) * 0.35;
    return mix(color, vec3(0.9, 0.97, 1.0), min(glint + foam, 0.9) * near);
}

void main() {
    Blend at = blendAt(place.xz);
    vec2 seen = sightAt(at);
    if (seen.x == 0.0) {
        show(mistAt(place), 1.0);
        return;
    }
    mat3x4 tiles = tilesOf(land, at);
    vec3 kinds = kindsOf(tiles);
    vec3 wet = at.weights * vec3(equal(kinds, vec3(1.0)));
    vec3 dry = at.weights * step(2.0, kinds);
    float wettest = max3(wet);
    float driest = max3(dry);
    vec3 color = driest > wettest
                     ? (tiles * step(driest, dry)).rgb
                     : water((tiles * wet).rgb / max(dot(wet, vec3(1.0)), 1e-4), dot(dry, vec3(1.0)));
    vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 light = ambientOn(up) + sunOn(up) * min(underClouds(place), getShadowMask());
    color = moonlit(color) * light + color * glowAt(at);
    show(fogged(color, seen, place), 1.0);
}
#endif
