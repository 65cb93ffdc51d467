/* Which image a particle shows. */
#include "sim/state.h"

#include "model/images.h"

void sim_index_flipbooks(psk_arena *arena, sim_node *node)
{
    psk_strings images = psk_images_of(arena, node->effect);
    psk_map by_path = { 0 };

    if (images.count == 0)
        return;
    PSK_EACH (image, images)
        psk_map_set(arena, &by_path, *image, (void *)image);
    PSK_EACH (stated, *node->effect->values[PSK_TEXTURES]->flipbooks) {
        sim_flipbook flipbook = { .stated = stated };
        double end = 0;

        PSK_EACH (frame, stated->frames) {
            const char **image = (const char **)psk_map_get(&by_path, frame->path);

            end += (double)frame->count;
            PSK_PUSH(arena, flipbook.frames,
                     (sim_frame){ .end = end, .image = (size_t)(image - images.items) });
        }
        if (end > 0)
            PSK_PUSH(arena, node->flipbooks, flipbook);
    }
}

static const sim_flipbook *flipbook_of(const sim_node *node, const sim_particle *p)
{
    /* Not the look's own draws, or the image would go with the colour. */
    psk_random random = { ~p->look_seed };
    bool is_in_turn = psk_acts(node->effect, PSK_TEXTURE_ORDER);
    uint64_t number = is_in_turn ? sim_course_of(node, p)->number : psk_next_seed(&random);

    return &node->flipbooks.items[number % node->flipbooks.count];
}

/* In frames from the flipbook's start. */
static double place_in(const sim_flipbook *flipbook, const sim_node *node, const sim_particle *p)
{
    double length = flipbook->frames.items[flipbook->frames.count - 1].end;

    if (flipbook->stated->rate <= 0)
        return p->life > 0 ? length * p->age / p->life : 0;

    /* An age is a float, which may fall just short of the frame that it has reached. */
    double place = nextafterf(p->age, INFINITY) * node->rules.beat * flipbook->stated->rate;

    return flipbook->stated->loops ? fmod(place, length) : place;
}

size_t sim_image_of(const sim_node *node, const sim_particle *p)
{
    if (node->flipbooks.count == 0)
        return 0;

    const sim_flipbook *flipbook = flipbook_of(node, p);
    size_t first = 0;
    size_t last = flipbook->frames.count - 1;

    if (last == 0)
        return flipbook->frames.items[0].image;

    sim_particle now = sim_caught_up(node, p);
    double place = place_in(flipbook, node, &now);

    while (first < last) {
        size_t middle = (first + last) / 2;

        if (place < flipbook->frames.items[middle].end)
            last = middle;
        else
            first = middle + 1;
    }
    return flipbook->frames.items[first].image;
}
