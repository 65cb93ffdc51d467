/* Checks what the numbers of a plist or a pex make the engines do. */
#include "formats/cocos/check.h"

#include "base/number.h"
#include "formats/cocos/blend.h"

#include <math.h>

enum { ALPHA = 3 }; /* a colour's last part */

const char *cocos_engine_titles(const cocos_checker *x, unsigned engines)
{
    psk_text text = { .arena = x->c->arena };

    for (unsigned left = engines & x->engines, engine = 0; left; engine++) {
        bool is_any_x = engine == PSK_COCOS2D_X && (left & COCOS_X) == COCOS_X;

        if (!(left & PSK_BIT(engine)))
            continue;
        left &= ~(is_any_x ? COCOS_X : PSK_BIT(engine));
        if (text.size > 0)
            psk_put(&text, left ? ", " : " and ");
        psk_put(&text, is_any_x ? "cocos2d-x" : psk_engine_titles[engine]);
    }
    return psk_string(&text);
}

const char *cocos_engines_do(const cocos_checker *x, unsigned engines, const char *verb)
{
    const char *titles = cocos_engine_titles(x, engines);

    return psk_sprintf(x->c->arena, "%s %.*s", titles,
                       (int)strlen(verb) - (strstr(titles, " and ") != NULL), verb);
}

/* nan if it is absent or has been reported, so that no comparison holds. */
static double part_of(const cocos_checker *x, cocos_row row, size_t part)
{
    const cocos_slot *slot = &x->file->slots[row][part];

    return slot->reading.is_whole ? slot->reading.number : NAN;
}

static double number_of(const cocos_checker *x, cocos_row row)
{
    return part_of(x, row, 0);
}

/* The most that a row can give, with the variance that is the next row. */
static double highest(const cocos_checker *x, cocos_row row, size_t part)
{
    bool varies = x->file->slots[row + 1][part].value != NULL;

    return part_of(x, row, part) + (varies ? fabs(part_of(x, row + 1, part)) : 0);
}

static psk_place place_of(const cocos_checker *x, cocos_row row)
{
    const psk_node *value = x->file->slots[row]->value;

    if (!value)
        return psk_at_name(x->file->top);
    return *value->text ? psk_at_value(value) : psk_at_name(value);
}

static void check_type(const cocos_checker *x)
{
    double type = trunc(number_of(x, COCOS_TYPE));

    if (isnan(type) || type == 0 || type == 1)
        return;

    psk_diagnostic *finding =
        psk_report_as(&x->c->out, x->is_pex ? PSK_WARNING : PSK_ERROR, PSK_RULE_INVALID_VALUE,
                      place_of(x, COCOS_TYPE), "emitterType cannot be %g, so %s %s", type,
                      cocos_engines_do(x, x->engines, x->is_pex ? "takes" : "refuses"),
                      x->is_pex ? "it as 0" : "the file");

    psk_help(finding, "write 0 for gravity mode, or 1 for radius mode");
}

/* False if no particle is ever seen. */
static bool check_life(const cocos_checker *x)
{
    double life = number_of(x, COCOS_LIFE);
    double variance = fabs(number_of(x, COCOS_LIFE_VARIANCE));

    if (life + variance <= 0) {
        psk_help(psk_report(&x->c->out, PSK_RULE_INVISIBLE, place_of(x, COCOS_LIFE),
                            "%s is %g, so %s", cocos_shown_name(x, COCOS_LIFE, 0), life,
                            x->is_pex
                                ? "each particle lasts a hundredth of a second, where it is born"
                                : "no particle is ever seen"),
                 "give a life above 0, in seconds");
        return false;
    }
    if (life < 0)
        psk_help(psk_report(&x->c->out, PSK_RULE_ODD_NUMBER, place_of(x, COCOS_LIFE),
                            "%s is below 0, so only its variance keeps any particle alive",
                            cocos_shown_name(x, COCOS_LIFE, 0)),
                 "write 0 for a burst");
    else if (life > 0 && variance > life)
        psk_report(
            &x->c->out, PSK_RULE_UNSEEN_BIRTHS, place_of(x, COCOS_LIFE_VARIANCE),
            "the variance is above the life (%g s), so %.0f%% of the particles are never seen",
            life, ceil(100 * (variance - life) / (2 * variance)));
    return true;
}

static bool check_pool(const cocos_checker *x)
{
    double pool = number_of(x, COCOS_MAX_PARTICLES);

    if (pool < 1)
        psk_help(psk_report(&x->c->out, PSK_RULE_INVISIBLE, place_of(x, COCOS_MAX_PARTICLES),
                            "maxParticles is %g, so no particle is ever born", pool),
                 "write 1 or more");
    else if (x->is_pex && pool > STARLING_MOST_PARTICLES)
        psk_report_as(
            &x->c->out, PSK_WARNING, PSK_RULE_OUT_OF_RANGE, place_of(x, COCOS_MAX_PARTICLES),
            "maxParticles is %g, but Starling holds at most %d", pool, STARLING_MOST_PARTICLES);
    return !(pool < 1);
}

static double own_rate(const cocos_checker *x)
{
    return trunc(number_of(x, COCOS_MAX_PARTICLES)) / fmax(number_of(x, COCOS_LIFE), 0);
}

/* Cocos's first birth comes after one interval, and it emits in whole frames. */
static void check_duration(const cocos_checker *x)
{
    double duration = number_of(x, COCOS_DURATION);
    double given = number_of(x, COCOS_EMISSION_RATE);
    double rate = x->engines == COCOS_CREATOR && given > 0 ? given : own_rate(x);
    double emitting = (floor(fmax(duration, 0) * COCOS_FRAME_RATE) + 1) / COCOS_FRAME_RATE;

    if (duration == COCOS_FOR_EVER || isnan(duration) || (x->is_pex && duration != 0))
        return;
    if (x->is_pex || (duration == 0 && emitting * rate <= 1))
        psk_help(psk_report(&x->c->out, PSK_RULE_INVISIBLE, place_of(x, COCOS_DURATION),
                            "duration is 0, so no particle is ever born"),
                 "write the seconds for which it emits, or -1 for ever");
    else if (duration < 0)
        psk_offer_text(
            psk_report(&x->c->out, PSK_RULE_ODD_NUMBER, place_of(x, COCOS_DURATION),
                       "duration is %g, which stops after one frame: only -1 is for ever",
                       duration),
            PSK_UNSAFE_FIX, "-1");
    else if (emitting * rate <= 1)
        psk_help(psk_report(&x->c->out, PSK_RULE_INVISIBLE, place_of(x, COCOS_DURATION),
                            "emission stops after %g s, but the first particle is due after %.3g "
                            "s, so none is born",
                            duration, 1 / rate),
                 "make duration longer or maxParticles larger");
}

static void check_size(const cocos_checker *x)
{
    bool keeps_start = number_of(x, COCOS_FINISH_SIZE) == COCOS_KEEPS_START;

    if (highest(x, COCOS_START_SIZE, 0) <= 0 &&
        (keeps_start || highest(x, COCOS_FINISH_SIZE, 0) <= 0))
        psk_help(psk_report(
                     &x->c->out, PSK_RULE_INVISIBLE, place_of(x, COCOS_START_SIZE),
                     "particles have no size at the start or at the finish, so none is ever seen"),
                 "give one of the two a width above 0, in pixels");
    else if (keeps_start && x->is_pex)
        psk_help(psk_report(&x->c->out, PSK_RULE_ODD_NUMBER, place_of(x, COCOS_FINISH_SIZE),
                            "a final size of -1 keeps the size only in Cocos: Starling shrinks "
                            "particles to nothing"),
                 "write the same as startParticleSize");
}

static void check_channel(const cocos_checker *x, cocos_row row, size_t part)
{
    const double surely_bytes = 2; /* a little over 1 is how editors leave a full channel */
    double number = part_of(x, row, part);

    if (!(number >= surely_bytes))
        return;

    psk_diagnostic *finding = psk_report_as(&x->c->out, PSK_WARNING, PSK_RULE_OUT_OF_RANGE,
                                            psk_at_value(x->file->slots[row][part].value),
                                            "%s is %g, but colours run from 0 to 1",
                                            cocos_shown_name(x, row, part), number);

    if (number <= UINT8_MAX && number == floor(number)) {
        const char *share = psk_strdup(x->c->arena, psk_digits(number / UINT8_MAX, 3).text);

        psk_offer_text(finding, PSK_UNSAFE_FIX, share);
        psk_help(finding, "for %g out of 255, write %s", number, share);
    }
}

/* Creator rounds a colour to bytes in each frame, so a change of under half a step is lost. */
static void check_slow_fade(const cocos_checker *x, size_t part)
{
    double change =
        fabs(part_of(x, COCOS_FINISH_COLOR, part) - part_of(x, COCOS_START_COLOR, part)) *
        UINT8_MAX;

    if (change >= 1 && change < number_of(x, COCOS_LIFE) * COCOS_FRAME_RATE / 2)
        psk_help(psk_report(&x->c->out, PSK_RULE_ENGINES_DIFFER,
                            psk_at_value(x->file->slots[COCOS_FINISH_COLOR][part].value),
                            "the fade to %s is so slow that it stands still in Cocos Creator",
                            cocos_shown_name(x, COCOS_FINISH_COLOR, part)),
                 "make the change larger or the life shorter");
}

static void check_colors(const cocos_checker *x)
{
    for (size_t part = 0; part < COCOS_MOST_PARTS; part++) {
        for (cocos_row row = COCOS_START_COLOR; row <= COCOS_FINISH_COLOR_VARIANCE; row++)
            check_channel(x, row, part);
        if (x->engines == COCOS_CREATOR)
            check_slow_fade(x, part);
    }
    if (highest(x, COCOS_START_COLOR, ALPHA) <= 0 && highest(x, COCOS_FINISH_COLOR, ALPHA) <= 0 &&
        number_of(x, COCOS_BLEND_SOURCE) == SRC_ALPHA)
        psk_help(
            psk_report(&x->c->out, PSK_RULE_INVISIBLE,
                       psk_at_value(x->file->slots[COCOS_START_COLOR][ALPHA].value),
                       "alpha is 0 at the start and at the finish, so no particle is ever seen"),
            "raise one of the two");
}

/* Some players of pex take a factor by its name. */
static void check_factor_name(const cocos_checker *x, cocos_row row)
{
    const psk_node *value = x->file->slots[row]->value;
    double factor = cocos_blend_factor_named(x->c->arena, value->text);
    psk_diagnostic *finding = psk_report_as(
        &x->c->out, cocos_severity(x, COCOS_STARLING), PSK_RULE_BLEND, psk_at_value(value),
        "%s is \"%.40s\", but Starling takes only a number", cocos_rows[row].name, value->text);

    if (!isnan(factor))
        psk_offer_text(finding, PSK_UNSAFE_FIX, psk_sprintf(x->c->arena, "%g", factor));
}

static void check_factor(const cocos_checker *x, cocos_row row)
{
    const cocos_slot *slot = x->file->slots[row];
    double factor = trunc(number_of(x, row));
    bool may_saturate = !x->is_pex && row == COCOS_BLEND_SOURCE;

    if (x->is_pex && slot->value && !slot->value->broken && isnan(slot->reading.number))
        check_factor_name(x, row);
    if (isnan(factor) ||
        (cocos_blend_factor_name(factor) && (may_saturate || factor != SRC_ALPHA_SATURATE)))
        return;
    psk_help(
        psk_report_as(&x->c->out, x->is_pex ? PSK_ERROR : PSK_WARNING, PSK_RULE_BLEND,
                      place_of(x, row), "%s cannot be %g, so %s", cocos_rows[row].name, factor,
                      x->is_pex ? "Starling refuses the file"
                                : "there is no telling how particles blend"),
        "write 0, 1, or one of 768 to 775; 770 and 1 add light, and 770 and 771 blend by alpha");
}

static void check_flip(const cocos_checker *x)
{
    double flip = trunc(number_of(x, COCOS_FLIP));
    const char *does;

    if (!(x->engines & COCOS_X) || isnan(flip) || flip == 1 || (x->is_exact && flip != 0))
        return;
    if (x->is_radius_mode)
        does = flip == 0 ? "flattens the orbits" : "mirrors or stretches the orbits";
    else if (flip == 0)
        does = "keeps every particle where it is born";
    else
        does = flip < 0 ? "turns the effect half round" : "speeds the effect up";
    psk_help(psk_report(&x->c->out, PSK_RULE_ENGINES_DIFFER, place_of(x, COCOS_FLIP),
                        "with a yCoordFlipped of %g, cocos2d-x %s%s", flip, does,
                        x->is_exact ? "" : ", while Cocos2d-JS and Cocos Creator ignore it"),
             "write 1 and set the direction with angle and gravity, which works in all of them");
}

/* `idle` is the value with which it would do nothing anyway. */
static void check_ignored(const cocos_checker *x, cocos_row row, double idle, psk_rule_id rule)
{
    const double tolerance = 0.02; /* editors round the rate that they work out */
    unsigned ignoring = x->engines & ~cocos_rows[row].engines;

    if (ignoring && fabs(number_of(x, row) - idle) > tolerance * idle &&
        cocos_is_read_in_mode(row, x->is_radius_mode))
        psk_help(psk_report(&x->c->out, rule, psk_at_name(x->file->slots[row]->entry), "%s %s",
                            cocos_engines_do(x, ignoring, "ignores"), cocos_rows[row].name),
                 x->is_exact || x->is_pex
                     ? "remove it"
                     : "if the game's engine reads it, name that with --engine");
}

static void check_config_name(const cocos_checker *x)
{
    static const cocos_row cut[] = { COCOS_MAX_RADIUS, COCOS_MIN_RADIUS, COCOS_ROTATE };
    const psk_node *name = x->file->slots[COCOS_CONFIG_NAME]->value;

    for (size_t i = 0; i < PSK_COUNT(cut) && name && *name->text; i++) {
        double number = number_of(x, cut[i]);

        if (fabs(number - trunc(number)) > 0)
            psk_report_as(&x->c->out, PSK_NOTE, PSK_RULE_ENGINES_DIFFER, place_of(x, cut[i]),
                          "since the effect has a configName, cocos2d-x cuts %s to %g",
                          cocos_rows[cut[i]].name, trunc(number));
    }
}

static void check_engines(const cocos_checker *x)
{
    check_flip(x);
    if (!(x->engines & COCOS_X))
        check_ignored(x, COCOS_FLIP, 1, PSK_RULE_IGNORED_FIELD);
    else if (x->is_radius_mode)
        check_config_name(x);
    check_ignored(x, COCOS_MIN_RADIUS_VARIANCE, 0, PSK_RULE_IGNORED_FIELD);
    check_ignored(x, COCOS_ROTATION_IS_DIR, 0, PSK_RULE_IGNORED_FIELD);
    check_ignored(x, COCOS_EMISSION_RATE, own_rate(x), PSK_RULE_IGNORED_FIELD);
    /* Editors write it for any engine, and a game sets the same in its code. */
    check_ignored(x, COCOS_POSITION_TYPE, 0, PSK_RULE_UNUSED_FIELD);
}

static bool has_any_row(const cocos_file *file)
{
    COCOS_EACH_ROW (row)
        if (file->slots[row]->entry)
            return true;
    return false;
}

/* False if there is nothing more to check. */
static bool check_root(const cocos_checker *x)
{
    const psk_node *root = x->use->document->root;

    if (!x->file->top || !has_any_row(x->file)) {
        if (!root->broken)
            psk_report(&x->c->out, PSK_RULE_NOT_AN_EFFECT, psk_at_name(root), "%s",
                       x->file->top
                           ? "the file has none of an effect's fields, such as maxParticles"
                           : "an effect is a <plist> that holds one <dict>, and this file is not");
        return false;
    }
    if (!x->is_pex && x->file->top == root && (x->engines & COCOS_JS))
        psk_help(
            psk_report_as(&x->c->out, cocos_severity(x, COCOS_JS), PSK_RULE_MISSING_FIELD,
                          psk_at_name(root),
                          "there is no <plist> around the <dict>, so Cocos2d-JS refuses the file"),
            "put <plist version=\"1.0\"> before it, and </plist> after it");
    return true;
}

void cocos_check(psk_checker *c, const psk_use *use)
{
    const psk_format *format = use->document->format;
    cocos_checker x = { .c = c,
                        .use = use,
                        .format = format,
                        .file = use->document->syntax,
                        .engines = cocos_engines_for(format, use->engine),
                        .is_pex = format == &psk_pex };

    x.is_radius_mode = cocos_is_radius_mode(x.file);
    x.is_exact = psk_engine_in(format, use->engine) != PSK_AUTO;
    if (!check_root(&x))
        return;
    cocos_check_keys(&x);
    check_type(&x);
    if (check_pool(&x) && check_life(&x))
        check_duration(&x);
    check_size(&x);
    check_colors(&x);
    check_factor(&x, COCOS_BLEND_SOURCE);
    check_factor(&x, COCOS_BLEND_DESTINATION);
    check_engines(&x);
    cocos_check_image(&x);
}
