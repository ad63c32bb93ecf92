#include <string.h>

#include "tools/schemagen/schemagen.h"

const Words *const all_words[] = {
#define WORDS(Type, name) &name##_words,
#define WORD(constant, text)
#define END_WORDS(Type, count)
#include "schema/words.def"
    NULL,
};

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "typescript") == 0) {
        typescript_print();
    } else if (argc == 2 && strcmp(argv[1], "reference") == 0) {
        reference_print();
    } else {
        fputs("usage: schemagen typescript|reference\n", stderr);
        return 2;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("schemagen");
        return 1;
    }
    return 0;
}
