// The parameters of an effect. Made by scripts/generate.

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type Emission = {
  /** How fast particles are born. (particles/s) */
  rate?: number;
  /** Taken off the rate each second. Emission ends at 0. (particles/s²) */
  rate_fade?: number;
  /** Time between births. Where it is set, it stands in place of the rate. (s) */
  gap?: number;
  /** Spread of gap. (s) */
  gap_spread?: number;
  /** Particles born at once when emission starts. (particles) */
  burst?: number;
  /** Above 0, the effect is static: its particles neither move nor die. (particles) */
  static_count?: number;
  /** Time before emission starts. (s) */
  delay?: number;
  /** How long emission lasts. null is for ever. (s) */
  duration?: number | null;
  /** Emission starts again when its duration ends. */
  looping?: boolean;
  /** Live particles end when emission does. */
  cut_off?: boolean;
  /** How long the effect has already run when it is first seen. (s) */
  prerun?: number;
  /** The most that are alive at once. (particles) */
  pool?: number | null;
  /** Whether a full pool ends the particle nearest its death, holds up emission, or drops the births that find no
   * room. */
  when_full?: 'recycle' | 'pause' | 'drop';
  /** Above 0, the emitter plays in steps of this length, and lives are whole steps. With 0 it plays smoothly. (s) */
  tick?: number;
  /** With a tick: above 0, rates, velocities and the distance flown are cut to this many decimals at each step. */
  decimals?: number;
  /** Time before the delay begins. With a tick, the duration and the fade of the rate run during the delay, but not
   * during this. (s) */
  wait?: number;
  /** With a tick: the rate fades after a step's births, and not before them. */
  rate_fades_late?: boolean;
  /** The emitter does not stop when its rate has faded, so its children go on. */
  lingers?: boolean;
  /** A child stops once its parent has stopped and has no particles, even if its own time is still running. */
  ends_with_parent?: boolean;
  /** With a gap: how many are born together each time. (particles) */
  wave?: number;
  /** With a gap: the chance that each of those is born. */
  chance?: number;
  /** With no tick: the first birth comes after one interval between births, and not at once. */
  starts_late?: boolean;
  /** With no tick: births and deaths come at any moment, or once in each frame of 1/60 s, in the order of Cocos,
   * PixiJS or Starling. */
  stepping?: 'smooth' | 'births-first' | 'births-last' | 'deaths-late';
};

export type Lifespan = {
  /** How long a particle lives. (s) */
  life?: number;
  /** Spread of life. (s) */
  life_spread?: number;
  /** Life is multiplied by (distance from the axis / radius) to this power. */
  life_falloff?: number;
  /** With a tick: the particle that takes a dead one's place in the pool misses that step, and so lives longer. */
  skips?: boolean;
  /** With a tick: lives are counted from the lowest 32-bit integer, and wrap round. A particle dies at once if
   * life_spread adds to its life, and otherwise never. */
  life_wraps?: boolean;
};

export type Spawn = {
  /** Where particles are born and which way they set off. */
  shape?: 'box' | 'column' | 'cone' | 'sphere' | 'spray' | 'fan' | 'ring' | 'chain' | 'orbit';
  /** The centre of births, from the effect's position. (units) */
  offset?: [number, number, number];
  /** Spread of offset. (units) */
  offset_spread?: [number, number, number];
  /** Column, cone, sphere, ring: the farthest birth from the centre. (units) */
  radius?: number;
  /** Cone, sphere, ring: the nearest birth. (units) */
  min_radius?: number;
  /** Cone: its angle from straight up. (degrees) */
  cone_angle?: number;
  /** Fan, ring, chain, orbit: the full angle of directions, in the plane of the screen. (degrees) */
  arc?: number;
  /** Fan, ring, chain, orbit: the middle direction, clockwise from straight up. (degrees) */
  heading?: number;
  /** Spray: spread of the upward part of the direction. */
  vertical_spread?: number;
  /** Spray: middle of the upward part of the direction. */
  vertical_bias?: number;
  /** Spray: spread of both level parts of the direction. */
  horizontal_spread?: number;
  /** Spray: middle of both level parts of the direction. */
  horizontal_bias?: number;
  /** Where its children stand, from the emitter's position. (units) */
  child_offset?: [number, number, number];
  /** The places of births turn with the effect. */
  offset_turns?: boolean;
  /** Ring, with a bearing_step: where the first particle of a wave is born, clockwise from straight up. (degrees) */
  bearing?: number;
  /** Ring: from one particle of a wave to the next. With 0, each is born at a random bearing. (degrees) */
  bearing_step?: number;
  /** Ring: a particle's bearing is added to its direction, so with a heading of 0 it flies straight out. */
  outward?: boolean;
  /** Chain: lists of x and y points, from the offset. Births are spread evenly along the lines that join each list.
   * (units) */
  lines?: Json[];
};

export type Motion = {
  /** Starting speed along the direction that the shape gives. (units/s) */
  speed?: number;
  /** Column: times speed, and each part times 0.5 to 1.5, gives the starting velocity. */
  direction?: [number, number, number];
  /** Added to the starting velocity. (units/s) */
  velocity?: [number, number, number];
  /** Spread of velocity. (units/s) */
  velocity_spread?: [number, number, number];
  /** Pulls down; below 0 it lifts. (units/s²) */
  gravity?: number;
  /** Acts beside gravity. (units/s²) */
  acceleration?: [number, number, number];
  /** Spread of acceleration. (units/s²) */
  acceleration_spread?: [number, number, number];
  /** The share of its starting velocity that a particle gains each second. (/s) */
  boost?: number;
  /** The share of its present velocity that it gains, compounded 40 times a second. Below 0 it is drag. (/s) */
  speed_growth?: number;
  /** Moves a particle to the right over time. (units) */
  sway_x?: JsonObject;
  /** Moves a particle up over time. (units) */
  sway_y?: JsonObject;
  /** Live particles move with the emitter. */
  local?: boolean;
  /** Particles hit the ground, which is at height 0. */
  collides?: boolean;
  /** They end there, and do not bounce. */
  dies_on_collision?: boolean;
  /** The share of its falling speed with which a particle bounces back. */
  bounce?: number;
  /** The starting velocity turns with the effect. */
  velocity_turns?: boolean;
  /** With a tick: gravity is added after speed_growth has multiplied the velocity, and not before. */
  gravity_late?: boolean;
  /** Spread of speed. (units/s) */
  speed_spread?: number;
  /** Multiplies the starting velocity over time. */
  speed_curve?: JsonObject;
  /** A particle that would go faster is slowed to this. null is no limit. (units/s) */
  max_speed?: number | null;
  /** Pushes away from where the centre of births was at the particle's birth, in the plane of the screen.
   * (units/s²) */
  radial_acceleration?: number;
  /** Spread of radial_acceleration. (units/s²) */
  radial_acceleration_spread?: number;
  /** Pushes clockwise round that centre. (units/s²) */
  tangential_acceleration?: number;
  /** Spread of tangential_acceleration. (units/s²) */
  tangential_acceleration_spread?: number;
  /** Orbit: how far from the offset a particle is born, in its direction. It then circles the offset, and no speed
   * or force acts. (units) */
  orbit_radius?: number;
  /** Spread of orbit_radius. It lasts for life, unless orbit_radius_end is set. (units) */
  orbit_radius_spread?: number;
  /** Orbit: its distance at the end of its life, which is drawn on its own. (units) */
  orbit_radius_end?: number;
  /** Spread of orbit_radius_end. (units) */
  orbit_radius_end_spread?: number;
  /** Orbit: how fast it circles, clockwise. (degrees/s) */
  orbit_speed?: number;
  /** Spread of orbit_speed. (degrees/s) */
  orbit_speed_spread?: number;
};

export type Flight = {
  /** The emitter's path to its target. */
  trajectory?: 'none' | 'linear' | 'parabolic' | 'spiral' | 'random';
  /** The emitter's speed. (units/s) */
  flight_speed?: number;
  /** A parabola's height, or a spiral's radius. (units) */
  flight_scale?: number;
  /** How fast a spiral turns. (degrees/unit) */
  flight_frequency?: number;
  /** Moves the start of the flight to the right, up and forward. It still ends on the target. (units) */
  flight_offset?: [number, number, number];
  /** Above 0, the emitter arrives when a step ends nearer to the target than this, so a fast one can fly past.
   * (units) */
  arrival?: number;
};

export type Sizing = {
  /** A quad's width at birth. For a line, its width in pixels. (units) */
  size?: number;
  /** Spread of size. It lasts for life, unless size_end_spread is set. (units) */
  size_spread?: number;
  /** The size that it fades to. (units) */
  size_end?: number;
  /** A quad's height over its width. */
  aspect?: number;
  /** Multiplies the size; below 0 it flips the sprite. */
  scale?: number;
  /** Spread of scale. */
  scale_spread?: number;
  /** Added to scale each second. (/s) */
  scale_rate?: number;
  /** Spread of scale_rate. (/s) */
  scale_rate_spread?: number;
  /** Multiplies scale over time. */
  scale_curve?: JsonObject;
  /** Multiplies the width; below 0 it flips the sprite. */
  scale_x?: number;
  /** Spread of scale_x. */
  scale_x_spread?: number;
  /** Added to scale_x each second. (/s) */
  scale_x_rate?: number;
  /** Spread of scale_x_rate. (/s) */
  scale_x_rate_spread?: number;
  /** Multiplies scale_x over time. */
  scale_x_curve?: JsonObject;
  /** Multiplies the height; below 0 it flips the sprite. */
  scale_y?: number;
  /** Spread of scale_y. */
  scale_y_spread?: number;
  /** Added to scale_y each second. (/s) */
  scale_y_rate?: number;
  /** Spread of scale_y_rate. (/s) */
  scale_y_rate_spread?: number;
  /** Multiplies scale_y over time. */
  scale_y_curve?: JsonObject;
  /** Spread of size_end. Where it is set, even to 0, the two sizes are drawn apart, and neither is below 0. (units) */
  size_end_spread?: number;
};

export type Rotation = {
  /** Turns the sprite clockwise, but not its path. (degrees) */
  angle?: number;
  /** Spread of angle. (degrees) */
  angle_spread?: number;
  /** Added to angle each second. (degrees/s) */
  spin?: number;
  /** Spread of spin. (degrees/s) */
  spin_spread?: number;
  /** Added to angle over time. (degrees) */
  angle_curve?: JsonObject;
  /** The point that the sprite turns about, from its centre. (units) */
  pivot?: [number, number, number];
  /** The angle at the end of a particle's life, which is drawn on its own. (degrees) */
  angle_end?: number;
  /** Spread of angle_end. (degrees) */
  angle_end_spread?: number;
  /** Added to spin each second. (degrees/s²) */
  spin_acceleration?: number;
  /** Before its angle is added, a sprite stands upright, or its right side points the way that it set off, or the
   * way that it is going. */
  facing?: 'upright' | 'launch' | 'flight';
};

export type Coloring = {
  /** Red, green, blue and alpha at birth. */
  color?: [number, number, number, number];
  /** Spread of color. It lasts for life, unless color_end_spread is set. */
  color_spread?: [number, number, number, number];
  /** The colour that it fades to. */
  color_end?: [number, number, number, number];
  /** Multiplies color over time. */
  color_curve?: JsonObject;
  /** Multiplies alpha. */
  opacity?: number;
  /** Spread of opacity. */
  opacity_spread?: number;
  /** The team's colour stands in for color. */
  team_color?: boolean;
  /** The team's colour stands in for color_end. */
  team_color_end?: boolean;
  /** A child's particle is born with its parent particle's colour. */
  inherit_color?: boolean;
  /** What the fade of colour and size spans: each particle's own life; the full life, so that a short-lived
   * particle starts part of the way along; or there and back, for ever. */
  fade?: 'own-life' | 'full-life' | 'pulse';
  /** Above 0, the fade swings to half way and back this many times instead. */
  swings?: number;
  /** The game's light, which changes with the time of day, multiplies red, green and blue. pskit plays it in white
   * light. */
  daylit?: boolean;
  /** Spread of color_end. Where it is set, even to 0, the two colours are drawn apart. */
  color_end_spread?: [number, number, number, number];
  /** The two colours are each kept from 0 to 1 before the fade, and not only after it. */
  clamps_ends?: boolean;
  /** Multiplies opacity over time. */
  opacity_curve?: JsonObject;
};

export type Drawing = {
  /** The image, with its path as written. null is none. */
  texture?: string | null;
  /** The texture's brightness gives only alpha. */
  luminance?: boolean;
  /** A 3D model drawn at the emitter: G3D, or in a resolved effect binary glTF whose front is +z. null is none. */
  model?: string | null;
  /** An animation drawn in place of the texture. */
  animation?: string | null;
  /** What a particle is drawn as. */
  primitive?: 'quad' | 'line';
  /** How a particle mixes with what is behind it. */
  blend?: 'alpha' | 'additive' | 'masked-additive' | 'screen' | 'multiply';
  /** A line's other end: where the particle was a moment ago, or a point that starts at the emitter and moves as
   * the particle does. */
  tail?: 'behind' | 'emitter';
  /** When its particles are drawn. */
  shown?: 'always' | 'day' | 'night' | 'never';
  /** What a quad with no texture looks like: a soft dot, or a solid square. */
  untextured?: 'dot' | 'square';
  /** The effect is made for the plane of the screen, so an engine that has 2D and 3D particles gets 2D ones. */
  flat?: boolean;
  /** The texture itself: base64 of a gzipped PNG or TIFF. */
  texture_data?: string;
  /** In place of texture: images or flipbooks, of which each particle shows one. The sizes are for the first image,
   * and the others are in proportion. */
  textures?: Json[];
  /** How a particle gets one of the textures. */
  texture_order?: 'random' | 'in-turn';
  /** A particle is drawn as if its own alpha were 1, as with the blend factors (one, one). The texture's alpha
   * still counts. */
  ignores_alpha?: boolean;
};

/** The parameters in their groups, as psjson has them. */
export type ParameterGroups = {
  emission?: Emission;
  lifespan?: Lifespan;
  spawn?: Spawn;
  motion?: Motion;
  flight?: Flight;
  sizing?: Sizing;
  rotation?: Rotation;
  coloring?: Coloring;
  drawing?: Drawing;
};

/** The parameters with no groups. */
export type ParameterValues = Emission & Lifespan & Spawn & Motion & Flight & Sizing & Rotation & Coloring & Drawing;
