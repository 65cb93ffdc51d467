#include "edit/syntaxes.h"

#include "shared/format.h"
#include "shared/suppress.h"

const psk_patcher *psk_patcher_of(const psk_document *document)
{
    static const psk_patcher *const patchers[] = {
        [PSK_SYNTAX_XML] = &psk_xml_patcher,
        [PSK_SYNTAX_JSON] = &psk_json_patcher,
        [PSK_SYNTAX_STATEMENTS] = &psk_statement_patcher,
    };

    return patchers[document->format->syntax];
}

const psk_style *psk_patch_style(psk_patches *p)
{
    if (!p->style) {
        psk_style style = psk_style_of(p->document, psk_patcher_of(p->document)->usual_unit);

        p->style = psk_copy(p->document->arena, &style, sizeof style);
    }
    return p->style;
}

const char *psk_new_line_like(psk_patches *p, size_t offset)
{
    return psk_concat(p->document->arena, psk_patch_style(p)->line_end,
                      psk_slice(p->document, psk_indentation_at(p->document, offset)), "");
}

size_t psk_past_remarks(const psk_document *document, size_t offset)
{
    const char *bytes = document->content.bytes;
    size_t at = offset + strspn(bytes + offset, " \t");

    PSK_EACH (comment, document->comments) {
        /* A suppression is about what follows it, so nothing may come between the two. */
        if (comment->start == at &&
            !psk_find_in(bytes + at, comment->end - at, PSK_SUPPRESSION_MARK))
            at = comment->end + strspn(bytes + comment->end, " \t");
    }
    return !bytes[at] || psk_is_space(bytes[at]) ? at : offset;
}

psk_patch *psk_filling_of(psk_patches *p, const psk_node *parent)
{
    PSK_EACH (patch, p->list)
        if (patch->filled == parent)
            return patch;
    return NULL;
}

void psk_patch_span(psk_patches *p, psk_span span, const char *text)
{
    psk_arena *arena = p->document->arena;

    PSK_PUSH(arena, p->list, (psk_patch){ .span = span, .text = psk_strdup(arena, text) });
}

void psk_patch_insert(psk_patches *p, size_t offset, const char *text)
{
    psk_patch_span(p, psk_span_of(offset, offset), text);
}

void psk_patch_value(psk_patches *p, const psk_node *node, const char *text)
{
    if (!psk_equal(node->text, text))
        psk_patcher_of(p->document)->set_value(p, node, text);
}

void psk_patch_node(psk_patches *p, const psk_node *node, const char *source)
{
    psk_patcher_of(p->document)->replace(p, node, source);
}

void psk_patch_add(psk_patches *p, const psk_node *parent, const psk_node *after,
                   const char *source)
{
    psk_patcher_of(p->document)->add(p, parent, after, source);
}

static int compare_patches(const void *a, const void *b)
{
    psk_span x = ((const psk_patch *)a)->span;
    psk_span y = ((const psk_patch *)b)->span;

    if (x.start != y.start)
        return x.start < y.start ? -1 : 1;
    return (x.end > y.end) - (x.end < y.end);
}

static bool repeats(const psk_patch *patch, const psk_patch *previous)
{
    return compare_patches(patch, previous) == 0 && psk_equal(patch->text, previous->text);
}

psk_content psk_patched(psk_arena *arena, psk_patches *p)
{
    const psk_content *old = &p->document->content;
    psk_text out = { .arena = arena };
    size_t copied = 0;

    PSK_SORT(p->list, compare_patches);
    PSK_EACH (patch, p->list) {
        if (patch->span.start < copied) {
            if (repeats(patch, patch - 1))
                continue;
            return (psk_content){ 0 };
        }
        psk_put_bytes(&out, old->bytes + copied, patch->span.start - copied);
        psk_put(&out, patch->text);
        if (patch->closing)
            psk_put(&out, patch->closing);
        copied = patch->span.end;
    }
    psk_put_bytes(&out, old->bytes + copied, old->size - copied);
    return (psk_content){ .bytes = psk_string(&out), .size = out.size, .whole_size = out.size };
}
