/* What is written on a panel: the name, the time, and a scale bar. */
#include "render/parts.h"

#include "base/number.h"
#include "render/font.h"

#include <math.h>
#include <stdio.h>

enum { MARGIN = 4, LONGEST_LABEL = 256, RULE_GREY = 96, DARK_INK = 20, LIGHT_INK = 235 };

typedef struct {
    const render_stage *stage;
    render_panel to;
    uint8_t ink;
} panel;

static void plot(const panel *p, size_t x, size_t y, uint8_t grey)
{
    const uint8_t solid[4] = { grey, grey, grey, UINT8_MAX };

    if (x < p->stage->width && y < p->stage->height)
        memcpy(p->to.picture->pixels[(p->to.y + y) * p->to.picture->width + p->to.x + x], solid,
               sizeof solid);
}

/* With a shadow, so that it shows on any particles. The font has only ASCII. */
static void write_at(const panel *p, size_t x, size_t y, const char *text)
{
    for (; *text; text++) {
        bool is_ascii = *text >= ' ' && *text <= '~';

        if (((unsigned char)*text & 0xC0) == 0x80)
            continue;
        for (size_t shadow = 2; shadow-- > 0;)
            for (size_t i = 0; i < (size_t)PSK_GLYPH_WIDTH * PSK_GLYPH_HEIGHT; i++)
                if (psk_glyph_has(is_ascii ? *text : '?', i % PSK_GLYPH_WIDTH, i / PSK_GLYPH_WIDTH))
                    plot(p, x + i % PSK_GLYPH_WIDTH + shadow, y + i / PSK_GLYPH_WIDTH + shadow,
                         shadow ? UINT8_MAX - p->ink : p->ink);
        x += PSK_GLYPH_WIDTH;
    }
}

/* The end of a path says the most, so that is what is kept. */
static const char *fitted(const char *label, size_t room)
{
    size_t size = strlen(label);
    const char *tail = size > room ? label + size - room : label;
    const char *slash = size > room ? strchr(tail, '/') : NULL;

    return slash ? slash + 1 : tail;
}

/* Writes the first `size` bytes, and returns where the next line goes. */
static size_t write_line(const panel *p, size_t y, const char *text, size_t size, size_t room)
{
    char line[LONGEST_LABEL] = "";

    memcpy(line, text, size);
    write_at(p, MARGIN, y, fitted(line, room));
    return y + PSK_GLYPH_HEIGHT - 1;
}

/* A label that is too long for one line is broken after its folder, and then before its "#". */
static void write_name(const panel *p, const char *label)
{
    size_t room = (p->stage->width - 2 * (size_t)MARGIN) / PSK_GLYPH_WIDTH;
    const char *rest = fitted(label, LONGEST_LABEL - 1);
    const char *slash = strlen(rest) > room ? strrchr(rest, '/') : NULL;
    size_t y = 2;

    if (slash) {
        y = write_line(p, y, rest, (size_t)(slash - rest), room);
        rest = slash + 1;
    }

    const char *hash = strlen(rest) > room ? strrchr(rest, '#') : NULL;

    if (hash) {
        y = write_line(p, y, rest, (size_t)(hash - rest), LONGEST_LABEL);
        rest = hash;
    }
    write_at(p, MARGIN, y, rest);
}

/* The greatest of 1, 2, 5, 10, 20 and so on that is no more than `most`. */
static double round_length(double most)
{
    double power = pow(10, floor(log10(most)));

    if (most >= 5 * power)
        return 5 * power;
    return most >= 2 * power ? 2 * power : power;
}

static void draw_scale_bar(const panel *p, double scale)
{
    double units = round_length((double)p->stage->width / 3 / scale);
    size_t length = (size_t)psk_clamp(round(units * scale), 0, (double)p->stage->width);
    size_t y = p->stage->height - MARGIN;
    char text[LONGEST_LABEL];

    for (size_t x = 0; x <= length; x++)
        for (size_t up = 0; up < (x == 0 || x == length ? 4 : 1); up++)
            plot(p, MARGIN + x, y - up, p->ink);
    (void)snprintf(text, sizeof text, "%g unit%s", units, units == 1 ? "" : "s");
    write_at(p, MARGIN, y - PSK_GLYPH_HEIGHT - 4, text);
}

void render_label(const render_stage *stage, const render_subject *subject, render_shot shot,
                  bool with_name, render_panel to)
{
    const float *background = stage->background;
    panel p = { .stage = stage,
                .to = to,
                .ink =
                    background[0] + background[1] + background[2] > 1.5F ? DARK_INK : LIGHT_INK };
    char text[LONGEST_LABEL];
    int size = shot.flight > 0 ? snprintf(text, sizeof text, "%.2f, %.2f s", shot.flight, shot.time)
                               : snprintf(text, sizeof text, "%.2f s", shot.time);

    for (size_t x = 0; x < stage->width && to.y > 0; x++)
        plot(&p, x, 0, RULE_GREY);
    for (size_t y = 0; y < stage->height && to.x > 0; y++)
        plot(&p, 0, y, RULE_GREY);
    write_at(&p, stage->width - MARGIN - (size_t)size * PSK_GLYPH_WIDTH,
             stage->height - PSK_GLYPH_HEIGHT - 2, text);
    if (!with_name)
        return;
    write_name(&p, subject->label);
    draw_scale_bar(&p, subject->camera.scale);
    if (subject->magnification > 0) {
        (void)snprintf(text, sizeof text, "sizes x%g", subject->magnification);
        write_at(&p, MARGIN, stage->height - 2 * (size_t)(MARGIN + PSK_GLYPH_HEIGHT), text);
    }
    /* Seen from above, a height is shorter than the bar says. */
    if (subject->camera.degrees > 0) {
        size = snprintf(text, sizeof text, "%.3g deg", subject->camera.degrees);
        write_at(&p, stage->width - MARGIN - (size_t)size * PSK_GLYPH_WIDTH,
                 stage->height - 2 * (size_t)PSK_GLYPH_HEIGHT, text);
    }
}
