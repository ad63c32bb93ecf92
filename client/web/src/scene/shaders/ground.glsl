// Tiles, and what grows on them.
// trait.x: how far it bends in the wind. trait.y: 1 for what units press down. trait.z: 1 for grass.

uniform vec3 pressers[PRESSERS];
uniform float grassDistance;

varying vec3 place;
varying vec3 paint;
varying vec3 facing;
varying vec2 seen;
varying float built;
varying vec3 glow;
// Above 0 on and beside a tile that is hot, cracked or worn.
varying float marred;

#ifdef VERTEX
vec2 pressAt(vec2 root) {
    vec2 push = vec2(0.0);
    for (int i = 0; i < PRESSERS; i++) {
        vec2 away = root - pressers[i].xz;
        push += away / (length(away) + 0.1) * smoothstep(1.15, 0.4, length(away)) * pressers[i].y;
    }
    return push / max(length(push), 1.0);
}

void main() {
    place = worldPlace();
    vec3 root = instanceMatrix[3].xyz;
    if (trait.x > 0.0) {
        float gust = noise((root.xz - drift * 5.0) * 0.03) * 2.2 - 0.7;
        vec2 lean = wind * (gust + sin(time * 2.6 + root.x * 1.7 + root.z) * 0.18) * trait.x;
        if (trait.y > 0.0) lean += pressAt(root.xz) * 1.3;
        float height = place.y - root.y;
        place += (normalize(vec3(lean.x, 1.0, lean.y)) - vec3(0.0, 1.0, 0.0)) * height;
        float gone = smoothstep(grassDistance * 0.7, grassDistance, distance(root, cameraPosition));
        place = mix(place, root, gone * trait.z);
    }
    Blend at = blendAt(place.xz);
    seen = sightAt(at);
    built = dot(at.weights, step(3.0, kindsOf(tilesOf(land, at))));
    glow = glowAt(at);
    marred = dot(tilesOf(signs, at) * at.weights, vec4(1.0, 0.0, 1.0, 1.0));
    paint = color.rgb * instanceColor;
    // Grass is lit nearly as the ground is, or a meadow would look like gravel.
    facing = normalize(mix(worldNormal(), vec3(0.0, 1.0, 0.0), trait.z * 0.8));
    receiveShadows(place);
    gl_Position = projected(place);
}
#else
const vec3 EARTH = vec3(0.5, 0.33, 0.15);
const vec3 EMBER = vec3(1.0, 0.16, 0.02);

// Heat chars the ground and glows in its seams. Cracks are black, and red in the round in which they fall.
vec3 mar(vec3 color) {
    Blend at = blendAt(place.xz);
    mat3x4 tiles = tilesOf(signs, at);
    vec4 own = tiles * step(max3(at.weights), at.weights);
    float heat = (tiles * at.weights).x;
    float vein = abs(noise(place * 0.16) - 0.5);
    color *= 1.0 - smoothstep(0.1, 0.7, heat) * 0.7;
    color = mix(color, EMBER, smoothstep(0.03, 0.01, vein) * smoothstep(0.15, 0.6, heat));
    color = mix(color, own.z > 0.75 ? EMBER : vec3(0.9, 0.5, 0.05), min(own.z, 0.6) * 0.55);
    float width = max(own.z, own.w) * 0.022;
    return width > 0.0 ? color * mix(0.12, 1.0, smoothstep(width * 0.6, width, vein)) : color;
}

void main() {
    float mottle = noise(place.xz * 0.05);
    vec3 color = paint * mix(vec3(0.9, 0.95, 0.95), vec3(1.14, 1.06, 0.95), mottle);
    if (built > 0.0 && facing.y > 0.999) {
        float worn = built + (noise(place.xz * 0.33) - 0.5) * 0.45;
        color = mix(color, EARTH, smoothstep(0.2, 0.36, worn) * 0.75);
    }
    vec3 light = ambientOn(facing) + sunOn(facing) * min(underClouds(place), getShadowMask());
    color = moonlit(color) * light + color * (glow + LAMPLIGHT * sqrt(max(built, 0.0)) * darkness * 1.1);
    if (marred > 0.0) color = mar(color);
    show(fogged(color, seen, place), 1.0);
}
#endif
