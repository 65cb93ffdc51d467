/* Prints all that a game can learn of each file, and a checksum of the particles that it plays. */
#include <pskit.h>

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 180, MOST_PARTICLES = 2000, SEED = 7 };

typedef struct {
    uint64_t checksum;
    size_t particles;
} trace;

/* FNV-1a. */
static void add_bytes(trace *t, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        t->checksum = (t->checksum ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
}

static void print_numbers(const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf(" %.17g", numbers[i]);
}

static void print_parameter(const psk_effect *effect, const char *name)
{
    psk_setting setting = psk_get(effect, name);
    psk_curve_style style = psk_get_curve_style(effect, name);
    psk_curve_point point;

    if (setting.state != PSK_SET)
        return;
    printf("%s %s %zu %d %d", name, setting.text ? setting.text : "-", setting.point_count,
           style.is_over_life, style.is_stepped);
    print_numbers(setting.numbers, setting.width);
    for (size_t i = 0; psk_get_point(effect, name, i, &point); i++) {
        print_numbers(&point.time, 1);
        print_numbers(point.numbers, setting.width);
    }
    puts("");
}

static void print_lists(const psk_effect *effect)
{
    psk_flipbook_info flipbook;
    psk_frame_info frame;
    double xy[2];

    for (size_t line = 0; line < psk_get(effect, "lines").point_count; line++)
        for (size_t i = 0; psk_get_line_point(effect, line, i, xy); i++)
            printf("line %zu %.17g %.17g\n", line, xy[0], xy[1]);
    for (size_t book = 0; psk_get_flipbook(effect, book, &flipbook); book++)
        for (size_t i = 0; psk_get_frame(effect, book, i, &frame); i++)
            printf("flipbook %zu %g %s %zu\n", book, flipbook.frame_rate, frame.path, frame.count);
}

static void print_effect(const psk_effect *effect)
{
    psk_link child;

    printf("effect %s\n", psk_effect_name(effect));
    for (size_t i = 0; psk_parameter_name(i); i++)
        print_parameter(effect, psk_parameter_name(i));
    print_lists(effect);
    for (size_t i = 0; psk_child_at(effect, i, &child); i++) {
        printf("child %s\n", child.trigger);
        print_effect(child.effect);
    }
}

static void add_emitter(trace *t, const psk_player *player, size_t index)
{
    static double ages[MOST_PARTICLES];
    static size_t images[MOST_PARTICLES];
    const psk_emitter *emitter = psk_player_emitter(player, index);

    t->particles += emitter->count;
    add_bytes(t, emitter->particles, emitter->count * sizeof *emitter->particles);
    add_bytes(t, emitter->position, sizeof emitter->position);
    add_bytes(t, ages, psk_player_ages(player, index, ages, MOST_PARTICLES) * sizeof *ages);
    add_bytes(t, images, psk_player_frames(player, index, images, MOST_PARTICLES) * sizeof *images);
}

static void print_run(psk_player *player, double frame)
{
    trace t = { 0 };

    for (size_t step = 0; step < FRAMES; step++) {
        if (step == FRAMES * 3 / 4)
            psk_player_stop(player);
        psk_player_step(player, frame);
        for (size_t i = 0; psk_player_emitter(player, i); i++)
            add_emitter(&t, player, psk_player_draw_order(player, i));
    }
    printf("played %zu particles %016" PRIx64 " arrived %d done %d capped %d\n", t.particles,
           t.checksum, psk_player_has_arrived(player), psk_player_is_done(player),
           psk_player_is_capped(player));
}

static void print_playing(const psk_effect *effect)
{
    psk_player *player = psk_player_new_within(effect, SEED, MOST_PARTICLES);

    psk_player_place(player, 1, 2, 3);
    psk_player_turn(player, 30);
    psk_player_aim(player, 4, 1, 6);
    print_run(player, 1.0 / 60);
    psk_player_restart(player);
    psk_player_set_team_color(player, 0, 0.5, 1);
    psk_player_set_night(player, true);
    psk_player_set_interpolation(player, true);
    print_run(player, 1.0 / 144);
    psk_player_free(player);
}

/* The file is opened in the locale that TRACE_LOCALE names, and printed in the plain one. */
static psk_file *open_file(const char *path)
{
    const char *locale = getenv("TRACE_LOCALE");
    FILE *stream = fopen(path, "rb");
    size_t room = psk_file_size_limit() + 1;
    char *bytes = malloc(room);

    if (!stream || !bytes)
        abort();

    size_t size = fread(bytes, 1, room, stream);

    if (locale && !setlocale(LC_ALL, locale))
        abort();

    psk_file *file = psk_open_memory(bytes, size, path, NULL);

    (void)setlocale(LC_ALL, "C");
    (void)fclose(stream);
    free(bytes);
    return file;
}

int main(int count, char **paths)
{
    for (int i = 1; i < count; i++) {
        psk_file *file = open_file(paths[i]);
        const psk_effect *effect = psk_effect_at(file, 0);

        printf("file %s\n", paths[i]);
        if (effect) {
            print_effect(effect);
            print_playing(effect);
        } else {
            printf("error %d %s\n", (int)psk_error_code(file), psk_error(file));
        }
        psk_close(file);
    }
    return 0;
}
