/* A client that breaks the layering, to show that check.sh can fail. */
#include "sim/sim.h"

int main(void)
{
    Sim *(*volatile start)(const Setup *) = sim_new;
    return !start;
}
