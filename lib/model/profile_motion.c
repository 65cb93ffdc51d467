/* A profile's ranges of position, velocity and acceleration. */
#include "model/profile_parts.h"

#include "model/particle.h"

#define LAUNCH (PSK_TRAIT_VELOCITY | PSK_TRAIT_VELOCITY_SPREAD)

const psk_param psk_aiming_params[] = { PSK_CONE_ANGLE,      PSK_ARC,
                                        PSK_HEADING,         PSK_VERTICAL_SPREAD,
                                        PSK_VERTICAL_BIAS,   PSK_HORIZONTAL_SPREAD,
                                        PSK_HORIZONTAL_BIAS, PSK_NO_PARAM };

/* Adds to the sums of the directions and of their squares. */
static void add_launch(const psk_effect *played, const double draws[3], psk_box *sums)
{
    double direction[3];

    psk_launch_direction(played, draws, direction);
    for (size_t i = 0; i < 3; i++) {
        sums->middle[i] += direction[i];
        sums->spread[i] += direction[i] * direction[i];
    }
}

psk_box psk_launch_box(const psk_effect *played)
{
    enum { FINEST_GRID = 96 };
    static const size_t grids[][3] = {
        [PSK_CONE] = { 24, 1, 1 },
        [PSK_SPHERE] = { 12, 12, 1 },
        [PSK_SPRAY] = { 6, 6, 6 },
        [PSK_FAN] = { FINEST_GRID, 1, 1 },
    };
    const size_t *grid = grids[psk_choice(played, PSK_SHAPE)];
    size_t count = grid[0] * grid[1] * grid[2];
    psk_box box = { 0 };
    double points[3][FINEST_GRID];

    for (size_t i = 0; i < 3; i++)
        for (size_t n = 0; n < grid[i]; n++)
            points[i][n] = psk_grid_point(n, grid[i]);
    for (size_t z = 0; z < grid[2]; z++)
        for (size_t y = 0; y < grid[1]; y++)
            for (size_t x = 0; x < grid[0]; x++)
                add_launch(played, (const double[]){ points[0][x], points[1][y], points[2][z] },
                           &box);
    for (size_t i = 0; i < 3 && count > 0; i++) {
        box.middle[i] /= (double)count;
        box.spread[i] = psk_spread_of(box.spread[i] / (double)count, box.middle[i]);
        box.middle[i] = fabs(box.middle[i]) < 1e-3 ? 0 : box.middle[i];
    }
    return box;
}

void psk_add_range(psk_box *box, size_t axis, double middle, double spread)
{
    box->middle[axis] += middle;
    box->spread[axis] = hypot(box->spread[axis], spread);
}

/* Adds the range of `middle` and its spread, which go into the traits `centre` and `width`. */
static void add_box(const psk_effect *played, psk_param middle, psk_box *box, psk_profile *p,
                    psk_trait centre, psk_trait width)
{
    psk_param spread = psk_params[middle].spread;

    psk_feed(p, PSK_PARAMS(middle), centre, NULL);
    psk_feed(p, PSK_PARAMS(spread), width, NULL);
    for (size_t i = 0; i < 3; i++) {
        psk_add_range(box, i, psk_part(played, middle, i), psk_part(played, spread, i));
        if (psk_part(played, spread, i) < 0)
            psk_note_loss(p, PSK_PARAMS(spread), "a spread loses its sign");
    }
}

static void add_column(const psk_effect *played, psk_profile *p)
{
    double radius = fabs(psk_number(played, PSK_RADIUS));

    for (size_t i = 0; i < 3; i++) {
        double velocity = psk_part(played, PSK_DIRECTION, i) * psk_number(played, PSK_SPEED);

        psk_add_range(&p->position, i, 0, i == 1 ? radius / 2 : radius / sqrt(2));
        psk_add_range(&p->velocity, i, velocity, velocity / 2);
    }
    psk_feed(p, PSK_PARAMS(PSK_SHAPE, PSK_DIRECTION, PSK_SPEED), LAUNCH, NULL);
    psk_feed(p, PSK_PARAMS(PSK_RADIUS), PSK_TRAIT_POSITION_SPREAD,
             "the round column of births becomes a box with the same spread");
}

static void add_outward(const psk_effect *played, psk_profile *p)
{
    const char *how = "the directions become a box of velocities with the same centre and spread";
    psk_box box = psk_launch_box(played);
    double speed = psk_number(played, PSK_SPEED);
    double near = psk_number(played, PSK_MIN_RADIUS);
    double far = psk_number(played, PSK_RADIUS);

    for (size_t i = 0; i < 3; i++) {
        double middle = box.middle[i] * (near + far) / 2;
        double square = (box.middle[i] * box.middle[i] + box.spread[i] * box.spread[i] / 3) *
                        (near * near + near * far + far * far) / 3;

        psk_add_range(&p->position, i, middle, psk_spread_of(square, middle));
        psk_add_range(&p->velocity, i, box.middle[i] * speed, box.spread[i] * speed);
    }
    psk_feed(p, PSK_PARAMS(PSK_SPEED), LAUNCH, NULL);
    psk_feed(p, PSK_PARAMS(PSK_RADIUS, PSK_MIN_RADIUS), PSK_TRAIT_POSITION_SPREAD, how);
    psk_feed(p, psk_aiming_params, LAUNCH, how);
    psk_feed(p, PSK_PARAMS(PSK_SHAPE), LAUNCH, how);
}

static void even_out_speed(const psk_effect *played, psk_profile *p)
{
    double age = fmax(2 * p->life / 3, PSK_SHORTEST_TIME);
    double of_velocity;
    double of_acceleration;

    psk_travel(played, age, &of_velocity, &of_acceleration);
    for (size_t i = 0; i < 3; i++) {
        p->velocity.middle[i] *= of_velocity / age;
        p->velocity.spread[i] *= fabs(of_velocity / age);
        p->acceleration.middle[i] *= of_acceleration / (age * age / 2);
    }
    psk_feed(p, PSK_PARAMS(PSK_BOOST, PSK_SPEED_GROWTH), PSK_TRAIT_VELOCITY,
             "becomes a steady speed that covers the same distance");
}

static void slow_down(const psk_pace *pace, psk_profile *p)
{
    for (size_t i = 0; i < 3; i++) {
        p->velocity.middle[i] *= pace->of_velocity;
        p->velocity.spread[i] *= pace->of_velocity;
        p->acceleration.middle[i] *= pace->of_acceleration;
        p->acceleration.spread[i] *= pace->of_acceleration;
    }
    psk_note_change(p, LAUNCH | PSK_TRAIT_ACCELERATION | PSK_TRAIT_ACCELERATION_SPREAD,
                    "lowered, to go as far as a particle does in its few whole ticks");
}

/* An emitter that does not fly stays where the flight starts. */
static void place_emitter(const psk_effect *played, psk_profile *p)
{
    bool flies = psk_acts(played, PSK_TRAJECTORY);

    for (size_t i = 0; i < 3; i++) {
        double start = flies ? psk_part(played, PSK_FLIGHT_OFFSET, i) : 0;

        p->position.middle[i] += start;
        p->children_at[i] = start + psk_part(played, PSK_CHILD_OFFSET, i);
    }
    if (flies)
        psk_feed(p, PSK_PARAMS(PSK_FLIGHT_OFFSET), PSK_TRAIT_POSITION,
                 "the start of the flight becomes the effect's offset");
}

void psk_profile_motion(const psk_effect *played, const psk_pace *pace, psk_profile *p)
{
    psk_shape shape = (psk_shape)psk_choice(played, PSK_SHAPE);

    add_box(played, PSK_OFFSET, &p->position, p, PSK_TRAIT_POSITION, PSK_TRAIT_POSITION_SPREAD);
    add_box(played, PSK_VELOCITY, &p->velocity, p, PSK_TRAIT_VELOCITY, PSK_TRAIT_VELOCITY_SPREAD);
    add_box(played, PSK_ACCELERATION, &p->acceleration, p, PSK_TRAIT_ACCELERATION,
            PSK_TRAIT_ACCELERATION_SPREAD);
    p->acceleration.middle[1] -= psk_number(played, PSK_GRAVITY);
    psk_feed(p, PSK_PARAMS(PSK_GRAVITY), PSK_TRAIT_ACCELERATION, NULL);
    if (shape == PSK_COLUMN)
        add_column(played, p);
    else if (shape != PSK_BOX)
        add_outward(played, p);
    if (shape != PSK_BOX && psk_acts(played, PSK_SPEED))
        psk_note_loss(p, PSK_PARAMS(PSK_VELOCITY_SPREAD),
                      "becomes one range with that of the shape");
    if (shape != PSK_BOX && psk_acts(played, PSK_RADIUS))
        psk_note_loss(p, PSK_PARAMS(PSK_OFFSET_SPREAD), "becomes one range with that of the shape");
    if (psk_acts(played, PSK_BOOST) || psk_acts(played, PSK_SPEED_GROWTH))
        even_out_speed(played, p);
    if (pace->of_velocity < 1)
        slow_down(pace, p);
    place_emitter(played, p);
    p->flat =
        p->position.spread[2] == 0 && p->velocity.spread[2] == 0 && p->velocity.middle[2] == 0;
}
