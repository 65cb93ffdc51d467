#include "psdump/width.h"

#include "base/text.h"

/* Combining marks, and Unicode's East Asian Wide and Fullwidth blocks. The first match counts. */
static const struct {
    uint32_t first, last;
    size_t width;
} unusual_widths[] = {
    { 0x0300, 0x036F, 0 },   { 0x1100, 0x115F, 2 }, { 0x1160, 0x11FF, 0 }, { 0x1AB0, 0x1AFF, 0 },
    { 0x1DC0, 0x1DFF, 0 },   { 0x200B, 0x200D, 0 }, { 0x20D0, 0x20FF, 0 }, { 0x231A, 0x231B, 2 },
    { 0x23E9, 0x23F3, 2 },   { 0x2614, 0x2615, 2 }, { 0x2648, 0x2653, 2 }, { 0x2693, 0x2757, 2 },
    { 0x2B50, 0x2B55, 2 },   { 0x3099, 0x309A, 0 }, { 0x2E80, 0xA4CF, 2 }, { 0xA960, 0xA97F, 2 },
    { 0xAC00, 0xD7A3, 2 },   { 0xF900, 0xFAFF, 2 }, { 0xFE00, 0xFE0F, 0 }, { 0xFE20, 0xFE2F, 0 },
    { 0xFE10, 0xFE6F, 2 },   { 0xFF00, 0xFF60, 2 }, { 0xFFE0, 0xFFE6, 2 }, { 0x1F000, 0x1FAFF, 2 },
    { 0x20000, 0x3FFFF, 2 },
};

/* Moves past one character, and gives its width. */
static size_t take_character(const char **at)
{
    enum { LONGEST_CHARACTER = 4 };
    uint32_t code = 0;
    size_t size = 1;

    while (size < LONGEST_CHARACTER && ((*at)[size] & 0xC0) == 0x80)
        size++;
    psk_utf8_decode(*at, size, &code);
    *at += size;
    for (size_t i = 0; i < PSK_COUNT(unusual_widths) && code >= unusual_widths[0].first; i++)
        if (code >= unusual_widths[i].first && code <= unusual_widths[i].last)
            return unusual_widths[i].width;
    return 1;
}

size_t psdump_width_of(const char *text)
{
    size_t width = 0;

    while (*text)
        width += take_character(&text);
    return width;
}

const char *psdump_cut_middle(psk_arena *arena, const char *text, size_t room)
{
    size_t whole = psdump_width_of(text);
    size_t kept = 0;
    const char *head_end = text;

    if (whole <= room)
        return text;
    for (const char *next = text; *next; head_end = next) {
        size_t width = take_character(&next);

        if (kept + width > (room - 1) / 2)
            break;
        kept += width;
    }

    const char *tail = head_end;

    for (size_t width = whole + 1; width > room && *tail;)
        width -= take_character(&tail);
    return psk_concat(arena, psk_strndup(arena, text, (size_t)(head_end - text)), PSDUMP_ELLIPSIS,
                      tail);
}
