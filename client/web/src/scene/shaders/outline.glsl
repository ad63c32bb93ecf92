// A model's silhouette, grown on the screen by trait.x pixels. The model is then drawn over it.

uniform vec2 viewport;

varying vec3 tone;

#ifdef VERTEX
attribute vec3 swell;

void main() {
    vec3 place = worldPlace();
    gl_Position = projected(place);
    vec4 beyond = projected(place + mat3(instanceMatrix) * swell * 0.1);
    vec2 outward = (beyond.xy / beyond.w - gl_Position.xy / gl_Position.w) * viewport;
    gl_Position.xy += outward / max(length(outward), 1e-5) * trait.x * 2.0 / viewport * gl_Position.w;
    tone = instanceColor;
}
#else
void main() {
    show(tone, 1.0);
}
#endif
