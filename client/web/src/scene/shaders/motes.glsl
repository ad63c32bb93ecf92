// What the season sheds into the wind by day, and fireflies by night. `position` is three random numbers.

uniform vec3 centre;
uniform vec3 shed;
uniform vec2 viewport;
uniform float pixelRatio;

varying vec4 tone;

#ifdef VERTEX
const vec3 ROOM = vec3(56.0, 7.0, 48.0);

void main() {
    float phase = position.x * 911.0;
    vec3 flutter = sin(time * vec3(0.9, 0.7, 1.1) + phase * vec3(1.0, 1.7, 2.3)) * 0.4;
    vec3 corner = vec3(centre.x - ROOM.x / 2.0, 0.0, centre.z - ROOM.z / 2.0);
    vec3 blown = position * ROOM + vec3(drift.x, -time * 0.45, drift.y) + flutter;
    vec3 place = corner + mod(blown - corner, ROOM);
    gl_Position = projected(place);
    gl_PointSize = 0.075 * projectionMatrix[1][1] * viewport.y * pixelRatio / gl_Position.w;
    float blink = mix(1.0, smoothstep(0.0, 1.0, sin(time * 1.4 + phase)), darkness);
    float fade = smoothstep(ROOM.y, ROOM.y - 2.0, place.y) * smoothstep(80.0, 50.0, gl_Position.w);
    tone = vec4(mix(shed, vec3(0.9, 1.0, 0.3), darkness), blink * fade * sightAt(blendAt(place.xz)).y);
}
#else
void main() {
    show(tone.rgb, tone.a * smoothstep(0.5, 0.25, distance(gl_PointCoord, vec2(0.5))));
}
#endif
