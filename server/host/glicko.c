/* The names follow the steps of Glickman's "Example of the Glicko-2 system". */
#include "host/glicko.h"

#include <math.h>

static const double scale = 173.7178, tau = 0.5, tolerance = 0.000001;

typedef struct Period {
    double phi, sigma, variance, delta;
} Period;

/* Its root is the logarithm of the new volatility's square. */
static double balance(const Period *period, double x)
{
    double spread = period->phi * period->phi + period->variance + exp(x);
    return exp(x) * (period->delta * period->delta - spread) / (2 * spread * spread) -
           (x - 2 * log(period->sigma)) / (tau * tau);
}

/* By the Illinois method. */
static double new_volatility(const Period *period)
{
    double surprise = period->delta * period->delta - period->phi * period->phi - period->variance;
    double a = 2 * log(period->sigma), b = surprise > 0 ? log(surprise) : a - tau;
    while (surprise <= 0 && balance(period, b) < 0)
        b -= tau;
    double at_a = balance(period, a), at_b = balance(period, b);
    while (fabs(b - a) > tolerance) {
        double c = a + (a - b) * at_a / (at_b - at_a), at_c = balance(period, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

Rating glicko_update(Rating before, const Bout *bouts, int32_t count)
{
    double information = 0, improvement = 0;
    for (int32_t i = 0; i < count; i++) {
        double phi = bouts[i].opponent.deviation / scale;
        double weight = 1 / sqrt(1 + 3 * phi * phi / (M_PI * M_PI));
        double expected =
            1 / (1 + exp(-weight * (before.rating - bouts[i].opponent.rating) / scale));
        information += weight * weight * expected * (1 - expected);
        improvement += weight * (bouts[i].score - expected);
    }
    double phi = before.deviation / scale, sigma = before.volatility;
    if (information > 0)
        sigma = new_volatility(&(Period){phi, sigma, 1 / information, improvement / information});
    phi = 1 / sqrt(1 / (phi * phi + sigma * sigma) + information);
    return (Rating){before.rating + scale * phi * phi * improvement,
                    fmin(scale * phi, NEW_RATING.deviation), sigma};
}
