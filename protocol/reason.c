#include "protocol/reason.h"

#include <stdio.h>
#include <string.h>

const ReasonInfo reason_info[REASON_COUNT] = {
#define REASON(name, word, err, sentence) [REASON_##name] = {word, sentence, ERR_##err},
#include "schema/reasons.def"
#undef REASON
};

/* Gives the name within the next braces, and moves `*rest` past them. */
static Bytes next_name(const char **rest)
{
    const char *open = strchr(*rest, '{'), *close = strchr(*rest, '}');
    CHECK(open && close);
    *rest = close + 1;
    return (Bytes){(const uint8_t *)open + 1, (size_t)(close - open - 1)};
}

void fault_explain(Fault *fault, RefusalReason reason, const Filling *fillings, int32_t count)
{
    const ReasonInfo *info = &reason_info[reason];
    if (!fault)
        return;
    CHECK(count <= MAX_FAULT_VALUES);
    const char *rest = info->sentence;
    Buffer message = {0};
    for (int32_t i = 0; i < count; i++) {
        const Filling *filling = &fillings[i];
        const char *before = rest, *brace = (const char *)next_name(&rest).data - 1;
        buffer_append(&message, before, (size_t)(brace - before));
        if (filling->section)
            buffer_print(&message, "%s", filling->id);
        else
            buffer_print(&message, "%d", filling->number);
    }
    CHECK(!strchr(rest, '{'));
    buffer_print(&message, "%s", rest);
    fault_format(fault, info->err, "%.*s", BYTES_ARG(buffer_bytes(&message)));
    buffer_free(&message);

    fault->reason = reason;
    fault->value_count = count;
    for (int32_t i = 0; i < count; i++) {
        FaultValue *value = &fault->values[i];
        *value = (FaultValue){fillings[i].section, fillings[i].number};
        if (value->section)
            (void)snprintf(value->id, sizeof value->id, "%s", fillings[i].id);
    }
}

static void write_values(const Fault *fault, Buffer *out)
{
    const char *rest = reason_info[fault->reason].sentence;
    put_map(out, (size_t)fault->value_count);
    for (int32_t i = 0; i < fault->value_count; i++) {
        const FaultValue *value = &fault->values[i];
        put_string(out, next_name(&rest));
        if (value->section) {
            put_array(out, 2);
            put_text(out, value->section);
            put_text(out, value->id);
        } else {
            put_int(out, value->number);
        }
    }
}

void fault_write(const Fault *fault, size_t more, Buffer *out)
{
    put_map(out, more + (fault->reason ? 4 : 2));
    put_text_at(out, "code", err_code(fault->code));
    put_text_at(out, "message", fault->message);
    if (fault->reason) {
        put_text_at(out, "reason", reason_info[fault->reason].word);
        put_text(out, "values");
        write_values(fault, out);
    }
}
