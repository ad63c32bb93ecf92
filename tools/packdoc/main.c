#include <string.h>

#include "tools/packdoc/packdoc.h"

const FieldInfo *stat_field(int32_t stat)
{
    const FieldInfo *field = table_fields(TABLE_PIECE);
    while (strcmp(field->name, stat_info[stat].name) != 0)
        field++;
    return field;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "schema") == 0) {
        json_schema_print();
    } else if (argc == 2 && strcmp(argv[1], "reference") == 0) {
        reference_print();
    } else {
        fputs("usage: packdoc schema|reference\n", stderr);
        return 2;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("packdoc");
        return 1;
    }
    return 0;
}
