// Pieces and sparks. trait.x: how far it has dissolved. trait.y: how much it glows in its tint.

varying vec3 place;
varying vec3 shaded;
varying vec3 sunned;
varying float dissolved;

#ifdef VERTEX
void main() {
    place = worldPlace();
    vec3 facing = worldNormal();
    // Pieces stay brighter than the night around them, so that they can be read.
    vec3 ambient = ambientOn(facing) * 1.35 + LAMPLIGHT * darkness * 0.3 + glowAt(blendAt(place.xz)) * 0.5;
    shaded = mix(color.rgb * ambient, instanceColor, trait.y);
    sunned = color.rgb * sunOn(facing) * (1.0 - trait.y);
    dissolved = trait.x;
    receiveShadows(place);
    gl_Position = projected(place);
}
#else
void main() {
    vec3 color = shaded + sunned * min(underClouds(place), getShadowMask());
    if (dissolved > 0.0) {
        float left = noise(place * 0.22) - mix(0.2, 0.8, dissolved);
        if (left < 0.0) discard;
        color = mix(LAMPLIGHT * 1.6, color, smoothstep(0.015, 0.05, left));
    }
    show(color, 1.0);
}
#endif
