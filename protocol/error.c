#include "protocol/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "protocol/text.h"

static const struct {
    const char *code, *sentence;
} errors[ERR_COUNT] = {
    [ERR_NONE] = {"ok", "Done."},
#define ERROR(name, code, sentence) [ERR_##name] = {code, sentence},
#include "schema/errors.def"
#undef ERROR
};

const char *err_code(Err err)
{
    return errors[err].code;
}

const char *err_sentence(Err err)
{
    return errors[err].sentence;
}

void fault_format(Fault *fault, Err err, const char *format, ...)
{
    if (!fault)
        return;
    /* Formatted apart, so that a caller can wrap the fault's own message in a longer one. */
    Fault fresh = {.code = err};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    text_make_plain(fresh.message);
    *fault = fresh;
}
