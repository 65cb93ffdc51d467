#include "syntax/css_color.h"

#include "base/number.h"
#include "base/spelling.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* clang-format off */
static const struct {
    const char *name, *hex;
} names[] = {
    { "aliceblue", "f0f8ff" }, { "antiquewhite", "faebd7" }, { "aqua", "00ffff" },
    { "aquamarine", "7fffd4" }, { "azure", "f0ffff" }, { "beige", "f5f5dc" },
    { "bisque", "ffe4c4" }, { "black", "000000" }, { "blanchedalmond", "ffebcd" },
    { "blue", "0000ff" }, { "blueviolet", "8a2be2" }, { "brown", "a52a2a" },
    { "burlywood", "deb887" }, { "cadetblue", "5f9ea0" }, { "chartreuse", "7fff00" },
    { "chocolate", "d2691e" }, { "coral", "ff7f50" }, { "cornflowerblue", "6495ed" },
    { "cornsilk", "fff8dc" }, { "crimson", "dc143c" }, { "cyan", "00ffff" },
    { "darkblue", "00008b" }, { "darkcyan", "008b8b" }, { "darkgoldenrod", "b8860b" },
    { "darkgray", "a9a9a9" }, { "darkgreen", "006400" }, { "darkgrey", "a9a9a9" },
    { "darkkhaki", "bdb76b" }, { "darkmagenta", "8b008b" }, { "darkolivegreen", "556b2f" },
    { "darkorange", "ff8c00" }, { "darkorchid", "9932cc" }, { "darkred", "8b0000" },
    { "darksalmon", "e9967a" }, { "darkseagreen", "8fbc8f" }, { "darkslateblue", "483d8b" },
    { "darkslategray", "2f4f4f" }, { "darkslategrey", "2f4f4f" }, { "darkturquoise", "00ced1" },
    { "darkviolet", "9400d3" }, { "deeppink", "ff1493" }, { "deepskyblue", "00bfff" },
    { "dimgray", "696969" }, { "dimgrey", "696969" }, { "dodgerblue", "1e90ff" },
    { "firebrick", "b22222" }, { "floralwhite", "fffaf0" }, { "forestgreen", "228b22" },
    { "fuchsia", "ff00ff" }, { "gainsboro", "dcdcdc" }, { "ghostwhite", "f8f8ff" },
    { "gold", "ffd700" }, { "goldenrod", "daa520" }, { "gray", "808080" }, { "green", "008000" },
    { "greenyellow", "adff2f" }, { "grey", "808080" }, { "honeydew", "f0fff0" },
    { "hotpink", "ff69b4" }, { "indianred", "cd5c5c" }, { "indigo", "4b0082" },
    { "ivory", "fffff0" }, { "khaki", "f0e68c" }, { "lavender", "e6e6fa" },
    { "lavenderblush", "fff0f5" }, { "lawngreen", "7cfc00" }, { "lemonchiffon", "fffacd" },
    { "lightblue", "add8e6" }, { "lightcoral", "f08080" }, { "lightcyan", "e0ffff" },
    { "lightgoldenrodyellow", "fafad2" }, { "lightgray", "d3d3d3" }, { "lightgreen", "90ee90" },
    { "lightgrey", "d3d3d3" }, { "lightpink", "ffb6c1" }, { "lightsalmon", "ffa07a" },
    { "lightseagreen", "20b2aa" }, { "lightskyblue", "87cefa" }, { "lightslategray", "778899" },
    { "lightslategrey", "778899" }, { "lightsteelblue", "b0c4de" }, { "lightyellow", "ffffe0" },
    { "lime", "00ff00" }, { "limegreen", "32cd32" }, { "linen", "faf0e6" }, { "magenta", "ff00ff" },
    { "maroon", "800000" }, { "mediumaquamarine", "66cdaa" }, { "mediumblue", "0000cd" },
    { "mediumorchid", "ba55d3" }, { "mediumpurple", "9370db" }, { "mediumseagreen", "3cb371" },
    { "mediumslateblue", "7b68ee" }, { "mediumspringgreen", "00fa9a" },
    { "mediumturquoise", "48d1cc" }, { "mediumvioletred", "c71585" }, { "midnightblue", "191970" },
    { "mintcream", "f5fffa" }, { "mistyrose", "ffe4e1" }, { "moccasin", "ffe4b5" },
    { "navajowhite", "ffdead" }, { "navy", "000080" }, { "oldlace", "fdf5e6" },
    { "olive", "808000" }, { "olivedrab", "6b8e23" }, { "orange", "ffa500" },
    { "orangered", "ff4500" }, { "orchid", "da70d6" }, { "palegoldenrod", "eee8aa" },
    { "palegreen", "98fb98" }, { "paleturquoise", "afeeee" }, { "palevioletred", "db7093" },
    { "papayawhip", "ffefd5" }, { "peachpuff", "ffdab9" }, { "peru", "cd853f" },
    { "pink", "ffc0cb" }, { "plum", "dda0dd" }, { "powderblue", "b0e0e6" }, { "purple", "800080" },
    { "rebeccapurple", "663399" }, { "red", "ff0000" }, { "rosybrown", "bc8f8f" },
    { "royalblue", "4169e1" }, { "saddlebrown", "8b4513" }, { "salmon", "fa8072" },
    { "sandybrown", "f4a460" }, { "seagreen", "2e8b57" }, { "seashell", "fff5ee" },
    { "sienna", "a0522d" }, { "silver", "c0c0c0" }, { "skyblue", "87ceeb" },
    { "slateblue", "6a5acd" }, { "slategray", "708090" }, { "slategrey", "708090" },
    { "snow", "fffafa" }, { "springgreen", "00ff7f" }, { "steelblue", "4682b4" },
    { "tan", "d2b48c" }, { "teal", "008080" }, { "thistle", "d8bfd8" }, { "tomato", "ff6347" },
    { "turquoise", "40e0d0" }, { "violet", "ee82ee" }, { "wheat", "f5deb3" }, { "white", "ffffff" },
    { "whitesmoke", "f5f5f5" }, { "yellow", "ffff00" }, { "yellowgreen", "9acd32" },
    { "transparent", "00000000" },
};
/* clang-format on */

typedef struct {
    double value;
    const char *unit;
} argument;

static bool parse_hex(const char *digits, double color[4])
{
    size_t size = strlen(digits);
    char full[9] = "ffffffff";

    if (size != 3 && size != 4 && size != 6 && size != 8)
        return false;
    for (size_t i = 0; i < (size < 6 ? 2 * size : size); i++)
        full[i] = digits[size < 6 ? i / 2 : i];
    return psk_parse_rgba(full, color);
}

/* Returns how many there are, or 0 if they are not three or four numbers and a bracket. */
static size_t parse_arguments(const char *text, argument arguments[4])
{
    static const char *const units[] = { "%", "deg", "grad", "rad", "turn", "" };
    size_t count = 0;

    for (text += strspn(text, PSK_SPACES); *text != ')'; text += strspn(text, PSK_SPACES)) {
        char *end;
        size_t unit = 0;

        text += count > 0 && (*text == ',' || (*text == '/' && count == 3));
        text += strspn(text, PSK_SPACES);

        double value = strtod(text, &end);

        if (psk_starts_with(text, "none"))
            end += strlen("none");
        if (end == text || count == 4 || !isfinite(value))
            return 0;
        while (!psk_starts_with(end, units[unit]))
            unit++;
        arguments[count++] = (argument){ value, units[unit] };
        text = end + strlen(units[unit]);
    }
    return count >= 3 && !text[1] ? count : 0;
}

static double share_of(argument a, double whole)
{
    return psk_clamp(a.value / (*a.unit == '%' ? 100 : whole), 0, 1);
}

static double turns_of(argument a)
{
    double turns = a.value / 360;

    if (psk_equal(a.unit, "rad"))
        turns = a.value / (2 * PSK_PI);
    else if (psk_equal(a.unit, "grad"))
        turns = a.value / 400;
    else if (psk_equal(a.unit, "turn"))
        turns = a.value;
    return turns - floor(turns);
}

static double channel_of(const char *function, const argument arguments[3], size_t channel)
{
    if (*function == 'r')
        return share_of(arguments[channel], 255);

    double phase = fmod(turns_of(arguments[0]) * 6 + (double)(6 - 2 * channel), 6);
    double pure = psk_clamp(fabs(phase - 3) - 1, 0, 1);
    double second = share_of(arguments[1], 100);
    double third = share_of(arguments[2], 100);

    if (function[1] == 's')
        return third + (pure - 0.5) * second * (1 - fabs(2 * third - 1));
    return second + third >= 1 ? second / (second + third) : second + pure * (1 - second - third);
}

static psk_css_result parse_function(char *text, double color[4])
{
    char *bracket = strchr(text, '(');
    argument arguments[4];

    if (!bracket || !psk_ends_with(bracket, ")"))
        return PSK_CSS_INVALID;
    *bracket = '\0';
    if (psk_is_one_of(text, "lab lch oklab oklch color color-mix light-dark"))
        return PSK_CSS_UNSUPPORTED;
    if (!psk_is_one_of(text, "rgb rgba hsl hsla hwb"))
        return PSK_CSS_INVALID;

    size_t count = parse_arguments(bracket + 1, arguments);

    if (count == 0)
        return strstr(bracket + 1, "calc(") || psk_starts_with(bracket + 1, "from ")
                   ? PSK_CSS_UNSUPPORTED
                   : PSK_CSS_INVALID;
    for (size_t i = 0; i < 3; i++)
        color[i] = psk_to_byte(channel_of(text, arguments, i)) / 255.0;
    color[3] = count == 4 ? share_of(arguments[3], 1) : 1;
    return PSK_CSS_COLOR;
}

psk_css_result psk_parse_css_color(const char *text, double color[4])
{
    char lower[256] = "";
    size_t size = 0;

    for (text += strspn(text, PSK_SPACES); *text && size + 1 < sizeof lower; text++)
        lower[size++] = (char)(psk_is_letter(*text) ? *text | 0x20 : *text);
    while (size > 0 && psk_is_space(lower[size - 1]))
        lower[--size] = '\0';
    if (*lower == '#')
        return parse_hex(lower + 1, color) ? PSK_CSS_COLOR : PSK_CSS_INVALID;
    for (size_t i = 0; i < PSK_COUNT(names); i++)
        if (psk_equal(names[i].name, lower) && parse_hex(names[i].hex, color))
            return PSK_CSS_COLOR;
    return psk_equal(lower, "currentcolor") ? PSK_CSS_UNSUPPORTED : parse_function(lower, color);
}

const char *psk_closest_css_color(const char *typed)
{
    psk_speller speller = { .typed = typed };

    for (size_t i = 0; i < PSK_COUNT(names); i++)
        psk_spell(&speller, names[i].name);
    return speller.best;
}

bool psk_parse_typed_color(psk_arena *arena, const char *text, double color[4])
{
    return psk_parse_css_color(text, color) == PSK_CSS_COLOR ||
           psk_parse_css_color(psk_sprintf(arena, "#%s", text), color) == PSK_CSS_COLOR;
}
