/* Prints the hash at every turn of every game of the corpus, for compilers.sh to compare. */
#include <stdio.h>

#include "tests/properties/corpus.h"

int main(void)
{
    Pack *pack = pack_standard();
    for (int32_t number = 0; number < corpus_size(); number++) {
        Match match = match_begin(pack, number);
        for (int32_t turn = 0, seat;;) {
            if (sim_turn(match.sim) != turn || sim_is_over(match.sim)) {
                Hash hash = sim_hash(match.sim);
                turn = sim_turn(match.sim);
                printf("game %d %s turn %d accepted %d refused %d %s\n", number,
                       setup_scenario_id(sim_setup(match.sim)), turn, match.accepted, match.refused,
                       hash_hex(&hash).text);
            }
            if (sim_is_over(match.sim))
                break;
            Command command = match_choose(&match, &seat);
            match_submit(&match, seat, &command, NULL);
        }
        sim_free(match.sim);
    }
    pack_free(pack);
    return 0;
}
