// Wings and ghosts. trait.x: its opacity. trait.y: how far its tint replaces its own colours.

varying vec4 tone;

#ifdef VERTEX
void main() {
    vec3 place = worldPlace();
    vec3 facing = worldNormal();
    float rim = 1.0 - abs(dot(facing, normalize(cameraPosition - place)));
    float light = 0.6 + 0.45 * max(dot(facing, sunward), 0.0) + 0.4 * rim * rim;
    tone = vec4(mix(color.rgb, instanceColor, trait.y) * light, trait.x);
    gl_Position = projected(place);
}
#else
void main() {
    show(tone.rgb, tone.a);
}
#endif
