// Smoke, raymarched through the prism over one tile. Each prism adds its own stretch of the ray, and
// their fields meet without a seam. trait.x: the sides on which the cloud ends. trait.y: its thickness.

varying vec3 entry;
flat varying vec3 root;
flat varying vec2 cloud;
flat varying vec3 tone;

#ifdef VERTEX
void main() {
    entry = worldPlace();
    root = instanceMatrix[3].xyz;
    cloud = trait.xy;
    tone = instanceColor;
    gl_Position = projected(entry);
}
#else
// Signed: below 0 is inside the smoke. `at` is from the tile's middle.
float toSmoke(vec3 at) {
    float edge = max(0.6 - insetOf(at.xz, int(cloud.x)), 0.0) * 1.9;
    vec3 flow = at + root - vec3(drift.x * 0.4, time * 0.25, drift.y * 0.4);
    return length(vec2(edge, at.y - 0.5)) - 0.92 + (noise(flow * 0.17) - 0.5) * 1.5;
}

float toExit(vec3 from, vec3 ray) {
    float exit = -from.y / ray.y;
    for (int side = 0; side < 3; side++) {
        float speed = dot(ray.xz, HEADINGS[side]);
        exit = min(exit, (APOTHEM - dot(from.xz, HEADINGS[side]) * sign(speed)) / max(abs(speed), 1e-4));
    }
    return exit;
}

void main() {
    vec3 ray = normalize(entry - cameraPosition);
    vec3 from = entry - root;
    float exit = toExit(from, ray);
    float least = 2.4 / float(SMOKE_STEPS);
    vec4 sum = vec4(0.0);
    float gone = 0.0;
    for (int i = 0; i < SMOKE_STEPS && gone < exit; i++) {
        vec3 at = from + ray * gone;
        float away = toSmoke(at);
        float stride = min(max(away * 0.6, least), exit - gone);
        if (away < 0.0) {
            float lit = saturate(0.45 + (toSmoke(at + sunward * 0.3) - away) * 1.8);
            float alpha = 1.0 - exp(max(away, -0.3) * stride * cloud.y * 7.0);
            sum += vec4(sqrt(tone) * (skylight + vec3(dot(sunlight, vec3(0.3))) * lit), 1.0) * alpha * (1.0 - sum.a);
        }
        gone += stride;
    }
    show(sum.rgb / max(sum.a, 1e-4), sum.a);
}
#endif
