/* The behaviours of the current generation. One for each role becomes parameters, and every other
 * is carried whole. */
#include "formats/pixi/lift.h"

#include "base/number.h"
#include "diag/limits.h"

#include <math.h>

static bool read_ends(const psk_node *config, const char *least, const char *most, double ends[2])
{
    ends[0] = pixi_operand(psk_member(config, least));
    ends[1] = pixi_operand(psk_member(config, most));
    return !isnan(ends[0] + ends[1]);
}

static bool lift_range(const pixi_lifter *l, psk_param param, const psk_node *config, double factor)
{
    double ends[2];

    if (!read_ends(config, "min", "max", ends))
        return false;
    pixi_set_range(l, param, config, ends, factor);
    return true;
}

static bool lift_list(const pixi_lifter *l, pixi_role role, const psk_node *config)
{
    const psk_node *node = psk_member(config, pixi_lists[role].name);
    pixi_list list = pixi_read_list(l->arena, node, role == PIXI_COLOR);

    return pixi_lift_list(l, role, node, &list, pixi_number_or(config, "minMult", 1));
}

static bool lift_alpha(const pixi_lifter *l, const psk_node *config)
{
    if (psk_equal(l->owner, "alpha"))
        return lift_list(l, PIXI_ALPHA, config);

    const psk_node *node = psk_member(config, "alpha");
    pixi_key key = { .value = { pixi_operand(node) }, .value_node = node };

    return !isnan(key.value[0]) &&
           pixi_lift_list(l, PIXI_ALPHA, node,
                          &(pixi_list){ .keys = { &key, 1, 1 }, .is_constant = true }, 1);
}

static bool lift_scale(const pixi_lifter *l, const psk_node *config)
{
    return psk_equal(l->owner, "scale") ? lift_list(l, PIXI_SCALE, config)
                                        : lift_range(l, PSK_SCALE, config, 1);
}

static bool lift_color(const pixi_lifter *l, const psk_node *config)
{
    psk_value value = pixi_value_at(l, psk_member(config, "color"));

    if (psk_equal(l->owner, "color"))
        return lift_list(l, PIXI_COLOR, config);
    if (!pixi_static_color(pixi_text(config, "color"), value.n))
        return false;
    psk_set(l->effect, PSK_COLOR, value);
    return true;
}

static bool lift_acceleration(const pixi_lifter *l, const psk_node *config)
{
    const psk_node *accel = psk_member(config, "accel");
    const psk_node *limit = psk_member(config, "maxSpeed");
    double ends[2];

    if (!read_ends(accel, "x", "y", ends) || !read_ends(config, "minStart", "maxStart", ends))
        return false;
    pixi_set_range(l, PSK_SPEED, config, ends, l->unit);
    pixi_lift_vector(l, PSK_ACCELERATION, accel);
    if (pixi_number(limit) >= 0)
        pixi_set(l, PSK_MAX_SPEED, limit,
                 pixi_number(limit) > 0 ? pixi_number(limit) * l->unit : INFINITY);
    if (pixi_is_truthy(psk_member(config, "rotate")))
        pixi_set(l, PSK_FACING, psk_member(config, "rotate"), PSK_ALONG_FLIGHT);
    return true;
}

static bool lift_move(const pixi_lifter *l, const psk_node *config)
{
    const char *path = pixi_text(config, "path");

    if (psk_equal(l->owner, "moveSpeedStatic"))
        return lift_range(l, PSK_SPEED, config, l->unit);
    if (psk_equal(l->owner, "moveAcceleration"))
        return lift_acceleration(l, config);
    if (!lift_list(l, PIXI_MOVE, config))
        return false;
    if (psk_equal(l->owner, "movePath"))
        pixi_set_text_extra(l, PIXI_PATH, *path ? psk_member(config, "path") : config,
                            *path ? path : "x");
    return true;
}

static bool lift_burst(const pixi_lifter *l, const psk_node *config)
{
    const psk_node *start = psk_member(config, "start");
    const psk_node *distance = psk_member(config, "distance");

    if (pixi_burst_lacks_start(config))
        return false;
    pixi_lift_burst(l, config, start, psk_member(config, "spacing"));
    pixi_set(l, PSK_RADIUS, distance, pixi_number_or(config, "distance", 0) * l->unit);
    pixi_set(l, PSK_MIN_RADIUS, distance, psk_number(l->effect, PSK_RADIUS));
    return true;
}

static bool lift_spawn(const pixi_lifter *l, const psk_node *config)
{
    const char *shape = pixi_text(config, "type");
    const psk_node *data = psk_member(config, "data");
    const psk_node *radius = psk_member(data, "radius");
    double ends[2];

    if (psk_equal(l->owner, "spawnBurst"))
        return lift_burst(l, config);
    if (psk_equal(shape, "polygonalChain"))
        return pixi_lift_chain(l, data);
    if (psk_equal(shape, "rect") && read_ends(data, "x", "y", ends) &&
        read_ends(data, "w", "h", ends))
        pixi_lift_rect(l, data);
    else if ((psk_equal(shape, "torus") || psk_equal(shape, "circle")) &&
             !isnan(pixi_operand(radius)))
        pixi_lift_ring(l, data, radius, psk_member(data, "innerRadius"),
                       psk_member(data, "affectRotation"));
    else
        return false;
    return true;
}

static bool lift_rotation(const pixi_lifter *l, const psk_node *config)
{
    const psk_node *accel = psk_member(config, "accel");
    double aim[2];
    double spin[2];

    if (psk_equal(l->owner, "rotationStatic")) {
        if (!read_ends(config, "min", "max", aim))
            return false;
        pixi_lift_aim(l, config, aim[0], aim[1]);
        return true;
    }
    if (!read_ends(config, "minStart", "maxStart", aim) ||
        !read_ends(config, "minSpeed", "maxSpeed", spin))
        return false;
    pixi_lift_aim(l, psk_member(config, "minStart"), aim[0], aim[1]);
    pixi_set_range(l, PSK_SPIN, psk_member(config, "minSpeed"), spin, 1);
    if (!isnan(pixi_number(accel)))
        pixi_set(l, PSK_SPIN_ACCELERATION, accel, pixi_number(accel));
    return true;
}

static bool lift_upright(const pixi_lifter *l, const psk_node *config)
{
    const psk_node *angle = psk_member(config, "rotation");

    if (l->effect->values[PSK_FACING])
        return false;
    pixi_set(l, PSK_FACING, config, PSK_UPRIGHT);
    if (!isnan(pixi_number(angle)))
        pixi_set(l, PSK_ANGLE, angle, pixi_number(angle));
    return true;
}

static bool lift_blending(const pixi_lifter *l, const psk_node *config)
{
    if (!*pixi_text(config, "blendMode"))
        return false;
    pixi_lift_blend(l, psk_member(config, "blendMode"));
    return true;
}

static bool add_frame(const pixi_lifter *l, psk_flipbook *book, const psk_node *node)
{
    psk_frame frame = {
        .path = node->kind == PSK_NODE_STRING ? node->text : pixi_text(node, "texture"),
        .count = (size_t)psk_clamp(ceil(pixi_number_or(node, "count", 1)), 1, PSK_MAX_FRAMES)
    };

    PSK_PUSH(l->arena, book->frames, frame);
    return *frame.path != '\0';
}

static bool add_flipbook(const pixi_lifter *l, psk_flipbooks *books, const psk_node *anim)
{
    const double usual_rate = 60;
    const psk_node *frames = psk_member(anim, "textures");
    double rate = pixi_number_or(anim, "framerate", 0);
    psk_flipbook book = { .rate = rate == 0 ? usual_rate : fmax(rate, 0),
                          .loops = pixi_is_truthy(psk_member(anim, "loop")) };

    if (!pixi_is(frames, PSK_NODE_ARRAY) || !frames->first)
        return false;
    PSK_EACH_CHILD (frame, frames)
        if (!add_frame(l, &book, frame))
            return false;
    PSK_PUSH(l->arena, *books, book);
    return true;
}

static bool add_each(const pixi_lifter *l, psk_flipbooks *books, const psk_node *array,
                     bool are_flipbooks)
{
    if (!pixi_is(array, PSK_NODE_ARRAY) || !array->first)
        return false;
    PSK_EACH_CHILD (item, array) {
        psk_flipbook still = { 0 };

        if (are_flipbooks ? !add_flipbook(l, books, item)
                          : item->kind != PSK_NODE_STRING || !add_frame(l, &still, item))
            return false;
        if (!are_flipbooks)
            PSK_PUSH(l->arena, *books, still);
    }
    return true;
}

static bool lift_texture(const pixi_lifter *l, const psk_node *config)
{
    psk_flipbooks *books = PSK_NEW(l->arena, psk_flipbooks);
    psk_value value = pixi_value_at(l, config);
    bool is_animated = psk_equal(l->owner, "animatedRandom");

    if (psk_equal(l->owner, "textureSingle")) {
        value = pixi_value_at(l, psk_member(config, "texture"));
        value.text = pixi_text(config, "texture");
        return *value.text && psk_set(l->effect, PSK_TEXTURE, value);
    }
    if (psk_equal(l->owner, "animatedSingle")
            ? !add_flipbook(l, books, psk_member(config, "anim"))
            : !add_each(l, books, psk_member(config, is_animated ? "anims" : "textures"),
                        is_animated))
        return false;
    value.flipbooks = books;
    psk_set(l->effect, PSK_TEXTURES, value);
    if (psk_equal(l->owner, "textureOrdered"))
        pixi_set(l, PSK_TEXTURE_ORDER, config, PSK_IN_TURN);
    return true;
}

/* Each is false, and sets nothing, for a behaviour that the parameters cannot say. */
static bool (*const lifters[PIXI_ROLE_COUNT])(const pixi_lifter *l, const psk_node *config) = {
    [PIXI_ALPHA] = lift_alpha,     [PIXI_SCALE] = lift_scale,       [PIXI_COLOR] = lift_color,
    [PIXI_MOVE] = lift_move,       [PIXI_SPAWN] = lift_spawn,       [PIXI_ROTATION] = lift_rotation,
    [PIXI_UPRIGHT] = lift_upright, [PIXI_BLENDING] = lift_blending, [PIXI_TEXTURE] = lift_texture,
};

/* A later behaviour has the last word, but one that acts in every frame outlasts one that acts at
 * birth. */
void pixi_choose_behaviors(const psk_node *behaviors, const psk_node *chosen[PIXI_ROLE_COUNT])
{
    bool lasts[PIXI_ROLE_COUNT] = { false };

    PSK_EACH_CHILD (item, behaviors) {
        const char *type = pixi_text(item, "type");
        pixi_role role = pixi_role_of(type);
        bool is_lasting =
            role && psk_is_one_of(type, "alpha scale color rotation animatedSingle animatedRandom");

        if (role && (is_lasting || !lasts[role])) {
            chosen[role] = item;
            lasts[role] = is_lasting;
        }
    }
}

static void keep_order(const pixi_lifter *l, const psk_node *behaviors,
                       const psk_node *const lifted[PIXI_ROLE_COUNT])
{
    psk_text order = { .arena = l->arena };
    size_t carried = 0;

    PSK_EACH_CHILD (item, behaviors) {
        const char *type = pixi_text(item, "type");
        bool is_said = lifted[pixi_role_of(type)] == item || psk_equal(type, "spawnPoint");

        psk_putf(&order, "%s%s", order.size > 0 ? " " : "", is_said ? type : "*");
        if (!is_said)
            pixi_carry(l, psk_sprintf(l->arena, PIXI_CARRIED "%zu", ++carried), item);
    }
    if (order.size > 0)
        pixi_set_text_extra(l, PIXI_ORDER, behaviors, psk_string(&order));
}

void pixi_lift_behaviors(pixi_lifter *l, const psk_node *behaviors)
{
    psk_fields fields = psk_field_named(psk_pixi.fields, "behaviors")->members;
    const psk_node *chosen[PIXI_ROLE_COUNT] = { NULL };

    pixi_choose_behaviors(behaviors, chosen);
    for (pixi_role role = PIXI_ALPHA; role < PIXI_ROLE_COUNT; role++) {
        const psk_node *config = psk_member(chosen[role], "config");

        l->owner = pixi_text(chosen[role], "type");
        if (pixi_is(config, PSK_NODE_OBJECT) && lifters[role](l, config))
            pixi_carry_unknown(l, l->owner, fields, chosen[role]);
        else
            chosen[role] = NULL;
    }
    if (!chosen[PIXI_ROTATION])
        pixi_lift_aim(l, NULL, 0, 0);
    if (!l->effect->values[PSK_FACING])
        pixi_set(l, PSK_FACING, NULL, PSK_ALONG_LAUNCH);
    keep_order(l, behaviors, chosen);
}
