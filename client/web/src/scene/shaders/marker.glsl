// A sign on one tile, from its distance field. markers.ts says what the traits are, and names the shapes.

varying vec2 at;
flat varying vec3 tone;
flat varying vec4 look;

#ifdef VERTEX
void main() {
    at = position.xz;
    tone = instanceColor;
    look = trait;
    gl_Position = projected(worldPlace());
}
#else
float toSegment(vec2 point, vec2 from, vec2 to) {
    vec2 along = to - from;
    return distance(point, from + along * saturate(dot(point - from, along) / dot(along, along)));
}

float toPlus(vec2 point, float arm) {
    point = abs(point);
    return toSegment(point.x > point.y ? point : point.yx, vec2(0.0), vec2(arm, 0.0));
}

float toTrail(int links) {
    float nearest = length(at) - (links == (links & -links) ? 0.26 : 0.13);
    for (int side = 0; side < 6; side++) {
        if ((links >> side & 1) == 1)
            nearest = min(nearest, toSegment(at, vec2(0.0), HEADINGS[side]) - 0.06);
    }
    return nearest;
}

// The signed distances to a shape's line, and to its wash.
vec2 distances(int shape, int sides) {
    float radius = length(at);
    vec2 mirrored = vec2(at.x, abs(at.y));
    float inset = insetOf(at, sides);
    float rim = abs(inset - 0.075) - 0.035;
    switch (shape) {
    case REGION:
        return vec2(rim, 0.06 - inset);
    case GRID:
        return vec2(inset - 0.03, -1.0);
    case CORNERS:
        return vec2(max(rim - 0.015, 0.84 - radius), 0.06 - inset);
    case CROSS:
        return vec2(min(rim, toPlus(vec2(at.x + at.y, at.x - at.y) * 0.7071, 0.36) - 0.07), 0.06 - inset);
    case PLUS:
        return vec2(min(toPlus(at, 0.36) - 0.13, abs(radius - 0.74) - 0.035), radius - 0.74);
    case TRAIL:
        return vec2(toTrail(sides), 1.0);
    case CHEVRON:
        return vec2(toSegment(mirrored, vec2(0.3, 0.0), vec2(-0.2, 0.48)) - 0.14, 1.0);
    case BADGE:
        float nose = max(dot(mirrored, vec2(0.7071)) - 0.6, 0.6 - radius);
        return vec2(min(abs(radius - 0.6) - 0.045, max(nose, 0.3 - at.x)), radius - 0.6);
    case RING:
        return vec2(abs(radius - 0.78) - 0.04, radius - 0.78);
    default:
        return vec2(1.0, radius - 0.84);
    }
}

void main() {
    int shape = int(look.x);
    vec2 away = distances(shape, int(look.y));
    float pixel = length(fwidth(at)) * 0.5;
    vec2 within = smoothstep(pixel, -pixel, away);
    // A wash is strongest at its rim, and a haze in its middle.
    float depth = shape == HAZE ? smoothstep(0.0, 0.7, -away.y) : 1.0 + smoothstep(0.4, 0.0, -away.y) * 0.7;
    float line = within.x * look.w;
    float wash = within.y * look.z * depth;
    // A dark fringe keeps a pale line readable on sand and snow.
    float fringe = shape == GRID ? 0.0 : smoothstep(0.035 + pixel, 0.0, away.x) * look.w * 0.3 * (1.0 - within.x);
    float cover = max(line, wash);
    float alpha = cover + fringe * (1.0 - cover);
    show(tone * cover / max(alpha, 1e-4), alpha);
}
#endif
