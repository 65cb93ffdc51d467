#include "base/spelling.h"

#include "base/text.h"

#include <ctype.h>

enum { LONGEST = 40 };

typedef struct {
    int letters[LONGEST];
    size_t size;
} word;

static bool fold(const char *name, word *folded)
{
    for (folded->size = 0; *name; name++) {
        if (folded->size == LONGEST)
            return false;
        if (*name != '-' && *name != '_' && *name != ' ')
            folded->letters[folded->size++] = tolower((unsigned char)*name);
    }
    return true;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours each count one. */
static size_t edit_distance(const word *a, const word *b)
{
    size_t cost[LONGEST + 1][LONGEST + 1];

    for (size_t i = 0; i <= a->size; i++) {
        for (size_t j = 0; j <= b->size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a->size][b->size];
}

bool psk_spell(psk_speller *speller, const char *name)
{
    word typed;
    word known;

    if (!fold(speller->typed, &typed) || !fold(name, &known))
        return false;

    size_t allowed = least(known.size < 3 ? 0 : (known.size + 2) / 4, 4);

    if (typed.size > known.size + allowed || known.size > typed.size + allowed)
        return false;

    size_t distance = edit_distance(&typed, &known);

    if (distance > allowed || (speller->best && distance >= speller->distance))
        return false;
    speller->best = name;
    speller->distance = distance;
    return true;
}

const char *psk_closest(const char *typed, const char *const *names)
{
    psk_speller speller = { .typed = typed };

    for (; *names; names++)
        psk_spell(&speller, *names);
    return speller.best;
}

/* In lower case, without '-' and '_'. */
static const char *const synonyms[] = {
    "add additive addition lighter",
    "normal alpha blend blended alphablend default",
    "world global",
    "local self relative",
    "true yes on",
    "false no off",
    "looping loop loops looped repeat",
    "startdelay delay",
    "playonstart autoplay autostart playonawake",
    "destroywhendone autodestroy destroyonfinish",
    "simulationspace space",
    "particledata particles",
    ("life lifetime lifespan ttl lifems lifetimems particlelife particlelifetime particlelifems "
     "startlifetime"),
    "duration emitterlife emitterlifetime emitterlifems",
    "rate emitspeed emitrate emissionrate spawnrate emission particlespersecond",
    "maxparticles maxcount count amount pool",
    "speed velocity startspeed velocityxy",
    "gravity acceleration gravityy velocitydeltaxy",
    "spread arc cone spreadangle",
    "size sizemin minsize startsize particlesize",
    "size scale",
    "sizemax maxsize",
    "opacity opacitymin minopacity alpha alphamin minalpha",
    "opacitymax maxopacity alphamax maxalpha",
    "color colour tint startcolor",
    "texture image sprite imagefile imagefilename",
    "animation anim animfilename",
    "blend blending blendmode alphamode",
    "position pos offset emitpos emitposxy",
    "rotation angle",
    "spin rotationspeed angularvelocity angledelta",
    "prerun prewarm warmup",
};

static bool fold_to_text(const char *name, char text[LONGEST + 1])
{
    word folded;

    if (!fold(name, &folded))
        return false;
    for (size_t i = 0; i < folded.size; i++)
        text[i] = (char)folded.letters[i];
    text[folded.size] = '\0';
    return folded.size > 0;
}

bool psk_are_synonyms(const char *typed, const char *name)
{
    char first[LONGEST + 1];
    char second[LONGEST + 1];

    if (!fold_to_text(typed, first) || !fold_to_text(name, second))
        return false;
    for (size_t i = 0; i < PSK_COUNT(synonyms); i++)
        if (psk_is_one_of(first, synonyms[i]) && psk_is_one_of(second, synonyms[i]))
            return true;
    return false;
}
