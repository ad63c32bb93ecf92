// A tongue of flame, from a cone one unit high. Its tint is that of its tip. trait.xyz: that of its root.

varying vec3 tone;

#ifdef VERTEX
void main() {
    vec3 place = worldPlace();
    vec3 root = instanceMatrix[3].xyz;
    float phase = root.x * 7.3 + root.z * 4.1;
    float up = position.y;
    place.y += (place.y - root.y) * sin(time * 9.0 + phase) * 0.16;
    place.xz += (wind * 0.14 + sin(time * vec2(6.0, 7.3) + phase + up * 4.0) * 0.07) * up * up;
    tone = mix(trait.xyz * 1.3, instanceColor, smoothstep(0.05, 0.75, up));
    gl_Position = projected(place);
}
#else
void main() {
    show(tone, 1.0);
}
#endif
