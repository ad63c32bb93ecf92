#include "pack/notes.h"

#include <string.h>

#include "protocol/text.h"

enum { SEMITONES = 12, LONGEST_QUOTE = 40 };

/* A letter, perhaps # or b, and an octave. Gives -1 for anything else. */
static int32_t pitch_of(Bytes name)
{
    static const int32_t from_c[] = {9, 11, 0, 2, 4, 5, 7};
    if (name.size < 2 || name.size > 3)
        return -1;
    uint8_t letter = name.data[0], sign = name.data[1], octave = name.data[name.size - 1];
    if (letter < 'A' || letter > 'G' || octave < '0' || octave > '8' ||
        (name.size == 3 && sign != '#' && sign != 'b'))
        return -1;
    return (octave - '0' + 1) * SEMITONES + from_c[letter - 'A'] + (sign == '#') - (sign == 'b');
}

static Err read_chord(Bytes mark, Tune *tune, Fault *fault)
{
    int32_t count = 0;
    for (size_t start = 0, end; start <= mark.size; start = end + 1) {
        const uint8_t *plus = memchr(mark.data + start, '+', mark.size - start);
        end = plus ? (size_t)(plus - mark.data) : mark.size;
        int32_t pitch = pitch_of((Bytes){mark.data + start, end - start});
        if (pitch < 0)
            return fault_set(
                fault, ERR_MALFORMED,
                "Step %d, \"%.*s\", is not a note such as C4, F#3 or Bb5, a chord such "
                "as C4+E4, \".\" or \"-\".",
                tune->steps + 1, int_min((int32_t)mark.size, LONGEST_QUOTE),
                (const char *)mark.data);
        if (++count > MAX_CHORD_NOTES)
            return fault_set(fault, ERR_TOO_LARGE, "The chord at step %d has more than %d notes.",
                             tune->steps + 1, MAX_CHORD_NOTES);
        ARRAY_PUSH(tune->notes, (Note){tune->steps, 1, pitch});
    }
    return ERR_NONE;
}

static Err hold(Tune *tune, Fault *fault)
{
    bool held = false;
    for (int32_t i = tune->notes.count - 1; i >= 0; i--) {
        Note *note = &tune->notes.items[i];
        if (note->step + note->length != tune->steps)
            break;
        note->length++;
        held = true;
    }
    if (!held)
        return fault_set(fault, ERR_MALFORMED, "The \"-\" at step %d has no note to hold.",
                         tune->steps + 1);
    return ERR_NONE;
}

Err tune_read(const char *text, Tune *tune, Fault *fault)
{
    for (Bytes mark; text_next_entry(&text, &mark);) {
        if (bytes_are(mark, "|"))
            continue;
        if (tune->steps == MAX_TUNE_STEPS)
            return fault_set(fault, ERR_TOO_LARGE, "A tune has at most %d steps.", MAX_TUNE_STEPS);
        if (bytes_are(mark, "-"))
            TRY(hold(tune, fault));
        else if (!bytes_are(mark, "."))
            TRY(read_chord(mark, tune, fault));
        tune->steps++;
    }
    return tune->steps ? ERR_NONE : fault_set(fault, ERR_MALFORMED, "A tune needs a step.");
}
