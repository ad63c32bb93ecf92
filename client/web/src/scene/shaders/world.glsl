// What every shader starts with: light, noise, the atlas, fog, and distances within a tile.

#include <common>

// From sky.ts.
uniform float time;
uniform vec2 wind;
uniform vec2 drift;
uniform float darkness;
uniform float underground;
uniform vec3 sunward;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform sampler2D grain;
// From atlas.ts.
uniform sampler2D land;
uniform sampler2D sight;
uniform sampler2D signs;
uniform float settled;

const float APOTHEM = 0.8660254;
const vec2 HEADINGS[6] = vec2[](vec2(1.0, 0.0), vec2(0.5, APOTHEM), vec2(-0.5, APOTHEM),
                                vec2(-1.0, 0.0), vec2(-0.5, -APOTHEM), vec2(0.5, -APOTHEM));
const vec3 LAMPLIGHT = vec3(1.0, 0.62, 0.24);

#ifdef VERTEX
#include <shadowmap_pars_vertex>

#ifdef USE_INSTANCING
attribute vec4 trait;
#else
const mat4 instanceMatrix = mat4(1.0);
const vec3 instanceColor = vec3(1.0);
const vec4 trait = vec4(0.0);
#endif

vec3 worldPlace() {
    return (instanceMatrix * vec4(position, 1.0)).xyz;
}

vec3 worldNormal() {
    return normalize(mat3(instanceMatrix) * normal);
}

vec4 projected(vec3 place) {
    return projectionMatrix * viewMatrix * vec4(place, 1.0);
}

void receiveShadows(vec3 place) {
    vec4 worldPosition = vec4(place, 1.0);
    vec3 transformedNormal = mat3(viewMatrix) * worldNormal();
#include <shadowmap_vertex>
}
#else
#include <lights_pars_begin>
#include <shadowmap_pars_fragment>
#include <shadowmask_pars_fragment>

void show(vec3 color, float alpha) {
    gl_FragColor = linearToOutputTexel(vec4(color, alpha));
}
#endif

// From 0 to 1, with features about a quarter of a unit across.
float noise(vec2 at) {
    return textureLod(grain, at, 0.0).r;
}

float noise(vec3 at) {
    return (noise(at.xz + at.y * 0.37) + noise(at.zy * 1.3 + at.x * 0.41)) * 0.5;
}

// 1 close to the camera, and 0 where small patterns would only shimmer.
float nearness(vec3 place) {
    return smoothstep(260.0, 110.0, distance(place, cameraPosition));
}

vec3 ambientOn(vec3 facing) {
    return skylight * mix(vec3(0.72, 0.6, 0.5), vec3(1.0), facing.y * 0.5 + 0.5);
}

vec3 sunOn(vec3 facing) {
    return sunlight * max(dot(facing, sunward), 0.0);
}

// By moonlight the eye sees little colour, and warm ones would turn to mud under a blue sky.
vec3 moonlit(vec3 color) {
    return mix(color, vec3(dot(color, vec3(0.3, 0.55, 0.15))), darkness * 0.55 * (1.0 - underground));
}

// The share of the sun that the clouds let through.
float underClouds(vec3 place) {
    float cloud = smoothstep(0.52, 0.64, noise((place.xz - drift) * 0.011));
    return 1.0 - 0.55 * cloud * nearness(place) * (1.0 - underground);
}

// The three tiles whose centres surround a point, and how much each counts there.
struct Blend {
    ivec2 corner;
    int upper;
    vec3 weights;
};

Blend blendAt(vec2 at) {
    vec2 axial = vec2(at.x / (2.0 * APOTHEM) - at.y / 3.0, at.y / 1.5);
    vec2 rest = fract(axial);
    float over = rest.x + rest.y - 1.0;
    return Blend(ivec2(floor(axial)), int(over > 0.0),
                 vec3(abs(over), over > 0.0 ? 1.0 - rest.yx : rest));
}

vec4 texelOf(sampler2D map, ivec2 tile) {
    bool within = all(lessThan(uvec2(tile), uvec2(textureSize(map, 0))));
    return within ? texelFetch(map, tile, 0) : vec4(0.0);
}

mat3x4 tilesOf(sampler2D map, Blend at) {
    return mat3x4(texelOf(map, at.corner + at.upper), texelOf(map, at.corner + ivec2(1, 0)),
                  texelOf(map, at.corner + ivec2(0, 1)));
}

// For each tile: 0 if it is unseen, 1 for water, 2 for land, and 3 under a building.
vec3 kindsOf(mat3x4 tiles) {
    return round(transpose(tiles)[3] * 3.0);
}

// How far a point is known, and how far it is lit.
vec2 sightAt(Blend at) {
    vec4 seen = tilesOf(sight, at) * at.weights;
    return mix(seen.zw, seen.xy, settled);
}

// The light that lamps and fires shed on a point.
vec3 glowAt(Blend at) {
    vec2 glow = (tilesOf(signs, at) * at.weights).xy;
    return (vec3(1.0, 0.25, 0.04) * sqrt(glow.x) + LAMPLIGHT * sqrt(glow.y)) * (0.3 + darkness * 1.1);
}

// Taken where the line of sight meets the sea, so that hills fade into the same mist as lies behind.
vec3 mistAt(vec3 place) {
    vec2 at = mix(cameraPosition, place, cameraPosition.y / (cameraPosition.y - place.y)).xz;
    vec2 bank = (at - drift * 0.3) * 0.014;
    float billow = noise(bank) * 0.7 + noise((at + drift * 0.2) * 0.037) * 0.3;
    float relief = noise(bank) - noise(bank + sunward.xz * 0.016);
    float shade = mix(0.5, smoothstep(0.2, 0.8, billow) + relief * 1.2, nearness(place));
    vec3 light = (skylight + sunlight * 0.8 * (1.0 - darkness * 0.8)) * (1.0 - underground * 0.86);
    return mix(vec3(0.115, 0.15, 0.27), vec3(0.25, 0.285, 0.42), shade) * light;
}

vec3 fogged(vec3 color, vec2 seen, vec3 place) {
    if (seen.y > 0.999) return color;
    float wisp = (noise((place.xz - drift * 0.5) * 0.09) - 0.5) * 0.35;
    float grey = dot(color, vec3(0.3, 0.55, 0.15));
    vec3 memory = mix(vec3(grey), color, 0.62) * vec3(0.42, 0.48, 0.66);
    color = mix(memory, color, smoothstep(0.2, 0.85, seen.y / max(seen.x, 0.01) + wisp * 0.5));
    float known = smoothstep(0.16, 0.84, seen.x + wisp);
    return known < 1.0 ? mix(mistAt(place), color, known) : color;
}

// How far a point of a tile is inside its region. Bit i of `open` says that the region ends on side i.
float insetOf(vec2 at, int open) {
    const float ROUNDING = 0.14;
    float inset = 1.0;
    for (int side = 0; side < 6; side++) {
        if ((open >> side & 1) == 0) continue;
        vec2 outward = HEADINGS[side];
        float along = abs(dot(at, vec2(-outward.y, outward.x)));
        float away = length(vec2(APOTHEM - dot(at, outward), max(along - 0.5, 0.0)));
        float overlap = max(ROUNDING - abs(inset - away), 0.0);
        inset = min(inset, away) - overlap * overlap / (4.0 * ROUNDING);
    }
    return inset;
}
