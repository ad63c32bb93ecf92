/* The text of a card's HTML, by paragraphs. */
#include <gumbo.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "cli/miro/board.h"
#include "pack/dialogue/words.h"

typedef struct Typesetter {
    Arena *arena;
    Paragraphs *out;
    Buffer line;
    bool plain; /* it has no tags, so its own line breaks count */
} Typesetter;

static void end_paragraph(Typesetter *setter)
{
    Bytes text = text_trim(buffer_bytes(&setter->line));
    if (text.size)
        ARRAY_PUSH(*setter->out, bytes_of(arena_text(setter->arena, text)));
    setter->line.size = 0;
}

static void add_text(Typesetter *setter, Bytes text)
{
    Buffer *line = &setter->line;
    utf8proc_int32_t point;
    for (utf8proc_ssize_t size;
         (size = utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, &point)) > 0;
         text = text_after(text, (size_t)size)) {
        bool blank = point == ' ' || point == 0xa0 || point == 0x2028 || point == 0x2029 ||
                     utf8proc_category(point) == UTF8PROC_CATEGORY_CC;
        if (point == '\n' && setter->plain)
            end_paragraph(setter);
        else if (!blank && point != 0xfeff)
            buffer_append(line, text.data, (size_t)size);
        else if (blank && line->size && line->data[line->size - 1] != ' ')
            buffer_append(line, " ", 1);
    }
}

static bool breaks_line(GumboTag tag)
{
    return tag == GUMBO_TAG_P || tag == GUMBO_TAG_BR || tag == GUMBO_TAG_DIV ||
           tag == GUMBO_TAG_LI || tag == GUMBO_TAG_BLOCKQUOTE ||
           (tag >= GUMBO_TAG_H1 && tag <= GUMBO_TAG_H6);
}

static void add_node(Typesetter *setter, const GumboNode *node)
{
    if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
        add_text(setter, bytes_of(node->v.text.text));
    if (node->type != GUMBO_NODE_ELEMENT)
        return;
    const GumboElement *element = &node->v.element;
    if (element->tag == GUMBO_TAG_SCRIPT || element->tag == GUMBO_TAG_STYLE)
        return;
    if (breaks_line(element->tag))
        end_paragraph(setter);
    for (unsigned i = 0; i < element->children.length; i++)
        add_node(setter, element->children.data[i]);
    if (breaks_line(element->tag))
        end_paragraph(setter);
}

void html_paragraphs(const char *html, Arena *arena, Paragraphs *out)
{
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    /* An accent may have been typed apart from its letter, as macOS does. */
    char *composed = (char *)utf8proc_NFC((const uint8_t *)html);
    CHECK(composed);
    GumboOutput *output = gumbo_parse_with_options(&options, composed, strlen(composed));
    Typesetter setter = {arena, out, .plain = !strchr(html, '<')};
    add_node(&setter, output->root);
    end_paragraph(&setter);
    buffer_free(&setter.line);
    gumbo_destroy_output(&options, output);
    free(composed);
}
