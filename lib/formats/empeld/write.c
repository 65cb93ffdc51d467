/* From a stated effect to a script, using only what Empeld's documentation shows. */
#include "formats/empeld/empeld.h"

#include "base/number.h"

#include <math.h>

typedef struct {
    psk_arena *arena;
    const psk_effect *generations[EMPELD_MOST_GENERATIONS];
    size_t count;
    bool needs_random;
} script;

static void put_indented(psk_text *out, const char *text, size_t levels)
{
    while (*text) {
        size_t size = strcspn(text, "\n");

        psk_put_repeated(out, ' ', size > 0 ? 4 * levels : 0);
        psk_put_bytes(out, text, size);
        psk_put_char(out, '\n');
        text += size + (text[size] != '\0');
    }
}

static const char *quoted(psk_arena *arena, const char *text)
{
    psk_text out = { .arena = arena };

    psk_put_char(&out, '"');
    while (*text) {
        uint32_t code;
        size_t length = psk_utf8_decode(text, strnlen(text, 4), &code);

        if (length == 0 || psk_is_control(code))
            psk_putf(&out, "\\u%04x", length ? code : 0xFFFD);
        else
            psk_putf(&out, "%s%.*s", strchr("\"\\$", *text) ? "\\" : "", (int)length, text);
        text += length ? length : 1;
    }
    psk_put_char(&out, '"');
    return psk_string(&out);
}

static const char *single(const script *s, double number, const psk_value *value)
{
    return psk_sprintf(s->arena, "%sf",
                       psk_digits(number, value ? psk_digits_for(value) : PSK_DIGITS_WRITTEN).text);
}

/* "base + term * factor", without the parts that are zero. `base` is NULL for 0. */
static const char *sum(const script *s, const char *base, const char *term, double factor,
                       const psk_value *value)
{
    if (factor == 0)
        return base ? base : "0f";

    const char *product =
        fabs(factor) == 1 ? term
                          : psk_sprintf(s->arena, "%s * %s", term, single(s, fabs(factor), value));

    if (!base)
        return psk_sprintf(s->arena, "%s%s", factor < 0 ? "-" : "", product);
    return psk_sprintf(s->arena, "%s %c %s", base, factor < 0 ? '-' : '+', product);
}

static const char *around(script *s, const psk_effect *effect, psk_param param, size_t part,
                          double sign)
{
    double middle = psk_part(effect, param, part) * sign;
    double spread = fabs(psk_part(effect, psk_params[param].spread, part));

    s->needs_random = s->needs_random || spread != 0;
    return sum(s, middle != 0 ? single(s, middle, effect->values[param]) : NULL, "_random()",
               spread, effect->values[psk_params[param].spread]);
}

static bool acts(const psk_effect *effect, psk_param param)
{
    return psk_acts(effect, param) || psk_acts(effect, psk_params[param].spread);
}

static void put_spawn(script *s, psk_text *out, const psk_effect *effect, bool is_child)
{
    static const size_t vectors[] = { BOO_POS, BOO_VEL, BOO_ACC };
    static const size_t corners[] = { BOO_TEX_U, BOO_TEX_V };
    psk_value blend;

    for (size_t i = 0; i < PSK_COUNT(vectors); i++) {
        size_t field = vectors[i];
        const psk_field *row = &empeld_particle_fields.rows[field];

        if (acts(effect, row->param))
            psk_putf(out, "p.%s %s Vector3d(%s, %s, %s)\n", row->name,
                     is_child && field == BOO_POS ? "+=" : "=", around(s, effect, row->param, 0, 1),
                     around(s, effect, row->param, 2, -1), around(s, effect, row->param, 1, 1));
    }
    if (!psk_flag(effect, PSK_INHERIT_COLOR) && (is_child || acts(effect, PSK_COLOR)))
        psk_putf(out, "p.Col = Rgba(%s, %s, %s, %s)\n", around(s, effect, PSK_COLOR, 0, 1),
                 around(s, effect, PSK_COLOR, 1, 1), around(s, effect, PSK_COLOR, 2, 1),
                 around(s, effect, PSK_COLOR, 3, 1));
    psk_putf(out, "p.Size = %s\n", around(s, effect, PSK_SIZE, 0, 1));
    if (is_child || psk_acts(effect, PSK_LIFE_SPREAD))
        psk_putf(out, "p.Lifespan = %s\n", around(s, effect, PSK_LIFE, 0, 1));
    if (psk_fetch(effect, empeld_blend_field, "", PSK_DEFAULT_SCALE, &blend))
        psk_putf(out, "p.BlendMode = ParticleBlendMode.%s\n", blend.text);
    for (size_t i = 0; i < PSK_COUNT(corners); i++) {
        const char *name = empeld_particle_fields.rows[corners[i]].name;
        const psk_value *corner = psk_extra_of(effect, name);

        if (corner)
            psk_putf(out, "p.%s = Vector2(%s, %s)\n", name, single(s, corner->n[0], NULL),
                     single(s, corner->n[1], NULL));
    }
}

/* A value that is random at birth can only be moved on from where it is. */
static const char *faded(const script *s, const psk_effect *effect, psk_param param, size_t part,
                         const char *present)
{
    const psk_value *end = effect->values[psk_params[param].end];
    double start = psk_part(effect, param, part);
    double change = psk_round_against(end->n[part] - start, fmax(fabs(start), fabs(end->n[part])));

    if (psk_part(effect, psk_params[param].spread, part) != 0)
        return sum(s, present, "d / p.Lifespan", change, end);
    return sum(s, start != 0 ? single(s, start, end) : NULL, "p.Life", change, end);
}

static bool fades(const psk_effect *effect, psk_param param)
{
    const psk_value *end = effect->values[psk_params[param].end];

    for (size_t i = 0; end && i < psk_width_of(end->type); i++)
        if (!psk_nearly_equal(end->n[i], psk_part(effect, param, i)))
            return true;
    return false;
}

static void put_ageing(script *s, psk_text *out, const psk_effect *effect, bool is_child)
{
    (void)is_child;
    if (psk_acts(effect, PSK_SPEED_GROWTH))
        psk_putf(out, "p.Vel += p.Vel * (%s * d)\n",
                 single(s, psk_number(effect, PSK_SPEED_GROWTH), NULL));
    if (fades(effect, PSK_COLOR))
        psk_putf(out, "p.Col = Rgba(%s, %s, %s, %s)\n", faded(s, effect, PSK_COLOR, 0, "p.Col.R"),
                 faded(s, effect, PSK_COLOR, 1, "p.Col.G"),
                 faded(s, effect, PSK_COLOR, 2, "p.Col.B"),
                 faded(s, effect, PSK_COLOR, 3, "p.Col.A"));
    if (fades(effect, PSK_SIZE))
        psk_putf(out, "p.Size = %s\n", faded(s, effect, PSK_SIZE, 0, "p.Size"));
}

/* The statements for each generation from `first` on, each under its own `if` if there are several.
 */
static void put_by_generation(script *s, psk_text *out, size_t first,
                              void (*put)(script *, psk_text *, const psk_effect *, bool))
{
    for (size_t i = first; i < s->count; i++) {
        psk_text lines = { .arena = s->arena };
        bool shared = s->count - first == 1;

        put(s, &lines, s->generations[i], i > 0);
        if (!shared && lines.size > 0)
            psk_putf(out, "if p.Child == %zu:\n", i);
        put_indented(out, psk_string(&lines), !shared);
    }
}

static void put_method(psk_text *out, empeld_method_id id, psk_text *body)
{
    if (body->size == 0)
        return;
    psk_putf(out, "\ndef %s%s:\n", empeld_methods.rows[id].name, empeld_methods.rows[id].unit);
    put_indented(out, psk_string(body), 1);
    body->size = 0;
}

static void put_methods(script *s, psk_text *out)
{
    const psk_effect *effect = s->generations[0];
    psk_text body = { .arena = s->arena };

    put_spawn(s, &body, effect, false);
    put_method(out, EMPELD_SPAWN, &body);
    psk_put(&body, "p.Vel += p.Acc * d\np.Pos += p.Vel * d\n");
    put_by_generation(s, &body, 0, put_ageing);
    put_method(out, EMPELD_SIMULATE, &body);
    if (effect->values[PSK_BOUNCE])
        psk_putf(&body, "p.Vel = Vector3d(p.Vel.X, p.Vel.Y, p.Vel.Z * %s)\n",
                 single(s, -psk_number(effect, PSK_BOUNCE), NULL));
    put_method(out, EMPELD_COLLIDE, &body);
    for (size_t i = 1; i < s->count; i++)
        psk_putf(&body, "if p.Child == %zu:\n    return %.0f\n%s", i - 1,
                 fmin(ceil(psk_number(s->generations[i], PSK_BURST)), 1e9),
                 i + 1 == s->count ? "return 0\n" : "");
    put_method(out, EMPELD_DIE, &body);
    put_by_generation(s, &body, 1, put_spawn);
    put_method(out, EMPELD_SPAWN_CHILD, &body);
    if (effect->values[PSK_GAP])
        psk_putf(&body, "return %s\n", around(s, effect, PSK_GAP, 0, 1));
    put_method(out, EMPELD_NEXT_SPAWN, &body);
}

static void put_sound(const script *s, psk_text *out, const psk_field *row)
{
    PSK_EACH_FIELD (part, row->members) {
        const psk_value *value =
            psk_extra_of(s->generations[0], psk_sprintf(s->arena, "%s.%s", row->name, part->name));

        if (part != row->members.rows)
            psk_putf(out, ", %s", single(s, value ? value->n[0] : 0, NULL));
        else if (value)
            psk_putf(out, "%s = SoundDescriptor(%s", row->name, quoted(s->arena, value->text));
        else
            return;
    }
    psk_put(out, ")\n");
}

static void put_variable(const script *s, psk_text *out, const psk_field *row)
{
    psk_value value;

    if (row->type == PSK_TYPE_GROUP)
        put_sound(s, out, row);
    if (row->type == PSK_TYPE_GROUP ||
        !psk_fetch(s->generations[0], row, row->name, PSK_DEFAULT_SCALE, &value) ||
        isinf(value.n[0]))
        return;
    if (row->fallback && !(row->flags & (PSK_CUSTOMARY | PSK_IS_ASSUMED)) &&
        psk_is_plain(row, &value))
        return;
    psk_putf(out, "%s = ", row->name);
    if (row->param == PSK_RATE)
        psk_putf(out, "%s  # seconds between particles",
                 single(s, value.n[0] > 0 ? 1 / value.n[0] : 0, &value));
    else if (row->type == PSK_TYPE_NUMBER)
        psk_put(out, single(s, value.n[0], &value));
    else
        psk_put(out, row->type == PSK_TYPE_PATH ? quoted(s->arena, value.text)
                                                : psk_show_value(s->arena, &value, 1));
    psk_put_char(out, '\n');
}

/* Code that was kept as text may hold anything but a control character. */
static const char *kept_text(const script *s, const char *key)
{
    const psk_value *value = psk_extra_of(s->generations[0], key);
    psk_text out = { .arena = s->arena };

    for (const char *text = value ? value->text : ""; *text;) {
        size_t size = strcspn(text, "\n\t");

        psk_put_printable(&out, text, size);
        psk_put_bytes(&out, text + size, text[size] != '\0');
        text += size + (text[size] != '\0');
    }
    return psk_string(&out);
}

/* Where the code outside the class comes to its statements, which Boo wants after every type. */
static const char *find_statements(const char *text)
{
    static const char *const starts[] = { "if ", "unless ", "for ", "while ", "try:" };

    for (; *text; text += strcspn(text, "\n"), text += *text != '\0') {
        size_t word = psk_is_word(*text) ? strcspn(text, " .(=[,\n") : 0;
        const char *next = text + word + strspn(text + word, " ");

        if (word > 0 && (strspn(next, ".(=[,") > 0 || psk_starts_with(next, "as ")))
            return text;
        for (size_t i = 0; i < PSK_COUNT(starts); i++)
            if (psk_starts_with(text, starts[i]))
                return text;
    }
    return text;
}

void empeld_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    script s = { .arena = out->arena };
    psk_text body = { .arena = out->arena };
    psk_text methods = { .arena = out->arena };

    (void)scale;
    for (const psk_effect *effect = stated; s.count < EMPELD_MOST_GENERATIONS;) {
        s.generations[s.count++] = effect;
        if (effect->children.count == 0 || effect->children.items[0].path ||
            !effect->children.items[0].overrides)
            break;
        effect = effect->children.items[0].overrides;
    }
    PSK_EACH_FIELD (row, psk_empeld.fields)
        put_variable(&s, &body, row);
    if (*kept_text(&s, EMPELD_MEMBERS_KEY))
        psk_putf(&body, "\n%s", kept_text(&s, EMPELD_MEMBERS_KEY));
    if (psk_extra_number(stated, EMPELD_VERBATIM_KEY, 0) == 0)
        put_methods(&s, &methods);
    if (s.needs_random)
        psk_put(
            &body,
            "\nstatic _rSeed = 1\nr as Random = null\n"
            "\ndef constructor():\n    r = Random(_rSeed)\n    _rSeed += 1\n"
            "\n# From -1 to 1.\ndef _random() as double:\n    return r.NextDouble() * 2.0 - 1.0\n");
    psk_put(&body, psk_string(&methods));

    const char *header = kept_text(&s, EMPELD_HEADER_KEY);
    const char *statements = find_statements(header);

    if (statements > header)
        psk_putf(out, "%.*s\n", (int)(statements - header), header);
    psk_put(out, "class ParticleController:\n");
    put_indented(out, psk_string(&body), 1);
    if (*statements)
        psk_putf(out, "\n%s", statements);
}
