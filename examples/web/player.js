// Plays a resolved psjson file, as pskit-psjson(5) describes it under PLAYING. It draws nothing, and needs nothing.
//
//     const player = new Player(JSON.parse(text), { seed: 1 });
//     player.advance(seconds);
//     for (const sprite of player.sprites()) draw(sprite);
//
// An emitter with a tick follows the page step for step. A smooth one is played in short steps.
// Left out: team colours, models, animations, pivots, and the zigzag of a random trajectory, which flies straight.
// An effect that needs what psjson 3 adds for Cocos, Starling and PixiJS is refused.
"use strict";

const SMOOTH_STEP = 1 / 120;
const ROUNDING = 1e-9;
const DEGREE = Math.PI / 180;
const ZERO = [0, 0, 0];
const UP = [0, 1, 0];
const GROUPS = ["emission", "lifespan", "spawn", "motion", "flight", "sizing", "rotation", "coloring", "drawing"];
const REQUIRED = ["duration", "pool", "life", "shape", "size", "color", "texture", "primitive", "blend"];
const SCALES = ["scale", "scale_x", "scale_y"];

const all = (value, keys) => Object.fromEntries(keys.split(/\s+/).map(key => [key, value]));
const DEFAULTS = {
    ...all(0, `rate rate_fade gap gap_spread burst delay prerun tick decimals wait life_spread life_falloff radius
        min_radius cone_angle arc heading vertical_spread vertical_bias horizontal_spread horizontal_bias speed gravity
        boost speed_growth bounce flight_speed flight_scale flight_frequency arrival size_spread angle angle_spread
        spin spin_spread opacity_spread swings`),
    ...all(ZERO, `offset offset_spread child_offset direction velocity velocity_spread acceleration acceleration_spread
        flight_offset`),
    ...all(1, "aspect opacity scale scale_x scale_y"),
    ...all(true, "offset_turns velocity_turns"),
    color_spread: [0, 0, 0, 0], trajectory: "none", fade: "own-life", shown: "always",
};

// What it cannot play, each with the value at which it does nothing.
const UNPLAYED = {
    ...all(0, `speed_spread radial_acceleration radial_acceleration_spread tangential_acceleration
        tangential_acceleration_spread spin_acceleration`),
    ...all(1, "wave chance"),
    ...all(false, "starts_late clamps_ends"),
    ...all(null, "speed_curve max_speed size_end_spread angle_end color_end_spread opacity_curve textures"),
    facing: "upright", stepping: "smooth",
};
const UNPLAYED_SHAPES = ["ring", "chain", "orbit"];

const add = (a, b) => a.map((part, i) => part + b[i]);
const subtract = (a, b) => a.map((part, i) => part - b[i]);
const times = (a, factor) => a.map(part => part * factor);
const mix = (a, b, t) => a.map((part, i) => part + (b[i] - part) * t);
const norm = a => Math.hypot(...a);
const unit = a => (norm(a) > 0 ? times(a, 1 / norm(a)) : a);
const turned = ([x, y, z], t) => [x * Math.cos(t) + z * Math.sin(t), y, z * Math.cos(t) - x * Math.sin(t)];
const triangle = x => 1 - Math.abs(2 * (x - Math.floor(x)) - 1);
const clamp = x => Math.min(Math.max(x, 0), 1);

/** Seeded random numbers, from a counter and the last step of MurmurHash3. */
class Random {
    constructor(seed) { this.state = Math.imul(seed, 0x2545f491); }
    share() {
        let x = this.state = (this.state + 0x9e3779b9) | 0;
        x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
        x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
        return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
    }
    about(value = 0, spread = 0) { return value + (2 * this.share() - 1) * spread; }
    aboutEach(values, spreads) { return values.map((value, i) => this.about(value, spreads[i])); }

    /** One particle's copy of a graph, as a function from its age to a list of numbers. */
    curve(graph, otherwise) {
        if (!graph) return () => otherwise;
        const gain = this.about(1, graph.value_jitter), stretch = this.about(1, graph.time_jitter);
        const steps = graph.steps || [], period = steps.reduce((sum, [, seconds]) => sum + seconds, 0);
        return age => {
            let from = [graph.start].flat(), time = (age / stretch) % period;
            for (const [to, seconds] of steps) {
                if (time < seconds) return times(mix(from, [to].flat(), time / seconds), gain);
                from = [to].flat();
                time -= seconds;
            }
            return times(from, gain);
        };
    }
}

function unplayed(p) {
    const isUnplayed = ([key, value]) => value !== null && value !== undefined
        && (key in UNPLAYED ? value !== UNPLAYED[key] : value.over === "life" || value.stepped);
    const names = Object.entries(p).filter(isUnplayed).map(([key]) => key);
    return UNPLAYED_SHAPES.includes(p.shape) ? [`the shape ${p.shape}`, ...names] : names;
}

/** An emitter's parameters without their groups, and its children's likewise. */
function parameters(file, trigger) {
    const p = GROUPS.reduce((merged, group) => ({ ...merged, ...file[group] }), { ...DEFAULTS, trigger });
    if (REQUIRED.some(key => p[key] === undefined) || (file.source || {}).format) {
        throw new Error("This is not a resolved effect. Make one with psconv --to json --resolve -o DIR.");
    }
    if (unplayed(p).length > 0) {
        throw new Error(`This player cannot play ${unplayed(p).join(", ")}. psview and libpskit can.`);
    }
    if (p.duration === null) p.duration = Infinity;
    if (p.pool === null) p.pool = Infinity;
    p.children = (file.children || []).map(child => parameters(child.overrides || {}, child.trigger || "emitter"));
    return p;
}

function directionOfBirth(p, random) {
    const a = random.about(0, Math.PI);
    const tilted = t => [Math.cos(a) * Math.sin(t), Math.cos(t), Math.sin(a)];
    const level = () => random.about(p.horizontal_bias, p.horizontal_spread);
    if (p.shape === "cone") return tilted(p.cone_angle * DEGREE);
    if (p.shape === "sphere") return tilted(random.about(0, Math.PI));
    if (p.shape === "spray") return [level(), random.about(p.vertical_bias, p.vertical_spread), level()];
    const t = random.about(p.heading, p.arc / 2) * DEGREE;
    return [Math.sin(t), Math.cos(t), 0];
}

/** What the two ways of playing share: births, flight, children and looks. */
class Emitter {
    constructor(p, random, position, turn) {
        Object.assign(this, { p, random, position, turn, before: position, particles: [], stopped: false });
        this.children = [];
        this.startChildren("emitter", position);
    }

    startChildren(trigger, position, host) {
        for (const p of this.p.children.filter(child => child.trigger === trigger)) {
            const child = makeEmitter(p, this.random, add(position, host ? ZERO : this.p.child_offset), this.turn);
            this.children.push(Object.assign(child, { parent: this, host }));
        }
    }

    get finished() { return this.stopped && !this.particles.length && !this.children.length; }
    cut(x) { return x; }

    aim(target) {
        const axes = from => {
            const forward = unit(subtract(target, from));
            return { forward, right: [-forward[2], 0, forward[0]] };
        };
        const { forward, right } = axes(this.position), [x, y, z] = this.p.flight_offset;
        const start = [times(right, x), times(UP, y), times(forward, z)].reduce(add, this.position);
        this.flight = { ...axes(start), target, along: start, flown: 0, way: norm(subtract(target, start)) };
        this.position = start;
        this.turn = Math.atan2(this.flight.forward[0], this.flight.forward[2]);
    }

    fly(dt) {
        const { p, flight } = this, loose = p.tick > 0 && p.arrival > 0;
        const rest = loose ? Infinity : Math.max(flight.way - p.arrival - flight.flown, 0);
        const step = Math.min(this.cut(p.flight_speed * dt), rest);
        flight.flown += step;
        flight.along = add(flight.along, times(flight.forward, step)).map(x => this.cut(x));
        const d = Math.min(Math.abs(flight.flown), flight.way), s = d / flight.way || 0;
        const angle = d * p.flight_frequency * DEGREE;
        const aside = {
            parabolic: times(UP, 4 * s * (1 - s)),
            spiral: add(times(flight.right, Math.cos(angle)), times(UP, Math.sin(angle))),
        }[p.trajectory] || ZERO;
        this.position = add(flight.along, times(aside, p.flight_scale));
        const [x, , z] = subtract(this.position, this.before);
        this.childTurn = Math.atan2(x, z);
        this.arrived = loose ? this.cut(norm(subtract(flight.target, flight.along))) < p.arrival : step === rest;
        if (this.arrived) this.arrive();
    }

    arrive() {
        const splash = this.p.children.find(child => child.trigger === "arrival");
        this.stopped = true;
        if (splash) this.children.push(makeEmitter(splash, this.random, this.flight.target, 0));
    }

    follow() {
        const { p, parent } = this;
        if (p.trigger === "particle") {
            this.position = [...this.host.position];
            if (this.host.dead) this.stopped = true;
        } else if (p.trigger === "emitter") {
            this.position = add(parent.position, parent.p.child_offset);
            this.turn = parent.flight ? parent.childTurn : parent.turn;
            if (parent.stopped && !this.orphaned && !this.hasOwnEnd()) this.stopped = true;
            this.orphaned = parent.stopped;
            if (parent.wasGone && p.ends_with_parent) this.stopped = true;
        }
    }

    step(dt) {
        this.wasGone = this.stopped && !this.particles.length;
        this.before = this.position;
        if (this.parent) this.follow();
        if (this.flight && !this.arrived) this.fly(dt);
        this.play(dt, subtract(this.position, this.before));
        for (const child of this.children) child.advance(dt);
        this.children = this.children.filter(child => !child.finished);
    }

    /** A particle in seconds and units, with every spread drawn. */
    newborn(origin) {
        const { p, random } = this, out = random.share();
        let place = random.aboutEach(p.offset, p.offset_spread);
        let velocity = random.aboutEach(p.velocity, p.velocity_spread);
        if (p.shape === "column") {
            const a = random.about(0, Math.PI), r = out * p.radius;
            place = add(place, [r * Math.sin(a), random.about(0, p.radius / 2), r * Math.cos(a)]);
            velocity = add(velocity, p.direction.map(part => part * p.speed * random.about(1, 0.5)));
        } else if (p.shape !== "box") {
            const direction = unit(directionOfBirth(p, random));
            place = add(place, times(direction, p.min_radius + (p.radius - p.min_radius) * random.share()));
            velocity = add(velocity, times(direction, p.speed));
        }
        const position = add(origin, p.offset_turns ? turned(place, this.turn) : place);
        return {
            position, tail: [...(this.flight ? this.before : this.position)], age: 0, dead: false,
            life: 0, left: 0, seen: undefined, launch: ZERO, share: out ** p.life_falloff,
            velocity: p.velocity_turns ? turned(velocity, this.turn) : velocity,
            pull: subtract(random.aboutEach(p.acceleration, p.acceleration_spread), [0, p.gravity, 0]),
            color: p.inherit_color && this.host ? this.host.color : random.aboutEach(p.color, p.color_spread),
            tint: random.curve(p.color_curve, [1, 1, 1, 1]), opacity: random.about(p.opacity, p.opacity_spread),
            size: random.about(p.size, p.size_spread),
            scales: SCALES.map(key => ({
                start: random.about(p[key], p[`${key}_spread`]), curve: random.curve(p[`${key}_curve`], [1]),
                rate: random.about(p[`${key}_rate`], p[`${key}_rate_spread`]),
            })),
            angle: random.about(p.angle, p.angle_spread), spin: random.about(p.spin, p.spin_spread),
            drifts: [p.sway_x, p.sway_y, p.angle_curve].map(graph => random.curve(graph, [0])),
        };
    }

    admit(particle) {
        const { p, particles } = this;
        if (particles.length < p.pool) {
            particles.push(particle);
        } else if (p.when_full === "pause" || this.host || !particles.length) {
            return;
        } else {
            const weakest = particles.reduce((least, other, i) => (other.left < particles[least].left ? i : least), 0);
            particles[weakest].dead = true;
            particles[weakest] = particle;
        }
        this.startChildren("particle", particle.position, particle);
    }

    move(particle, by, carried) {
        const { p } = this, { position, tail } = particle, { local } = p, loose = p.tail === "emitter";
        for (let i = 0; i < 3; i++) {
            const whole = local ? by[i] + carried[i] : by[i];
            tail[i] = loose ? tail[i] + whole : position[i];
            position[i] += whole;
        }
        if (p.collides && particle.position[1] < 0) {
            particle.position[1] = 0;
            particle.velocity = particle.velocity.map((part, i) => (i === 1 ? Math.abs(part) * p.bounce : part));
            if (p.dies_on_collision) particle.left = 0;
        }
    }

    updateAll(update) {
        const { p, particles } = this;
        for (let i = 0; i < particles.length; i++) {
            const particle = particles[i];
            update(particle);
            if (particle.left > ROUNDING && !(p.cut_off && this.stopped)) continue;
            particle.dead = true;
            this.startChildren("death", particle.position, particle);
            particles[i] = particles[particles.length - 1];
            particles.pop();
            if (!(p.skips && p.tick)) i--;
        }
    }

    sprite(particle) {
        const { p } = this, { age } = particle, f = clamp(this.faded(particle)), tint = particle.tint(age);
        const color = add(particle.color, times(subtract(p.color_end || p.color, p.color), f));
        const size = particle.size + (p.size_end === undefined ? 0 : p.size_end - p.size) * f;
        const [scale, wide, high] = particle.scales.map(s => (s.start + s.rate * age) * s.curve(age)[0]);
        const [x, y, angle] = particle.drifts.map(curve => curve(age)[0]);
        return {
            emitter: p, position: add(particle.position, [x, y, 0]), tail: particle.tail,
            color: color.map((part, i) => part * tint[i] * (i === 3 ? particle.opacity : 1)),
            width: size * scale * wide, height: size * scale * high * p.aspect,
            angle: (particle.angle + particle.spin * age + angle) * DEGREE,
        };
    }

    * sprites(timeOfDay) {
        const { p, particles } = this;
        if (p.shown === "always" || p.shown === timeOfDay) {
            for (const particle of particles) {
                const sprite = this.sprite(particle);
                if (p.primitive === "line") sprite.pixels = this.sprite(p.tick ? particles[0] : particle).width;
                yield sprite;
            }
        }
        // Children are drawn from the last to the first, and then a splash.
        const rank = ({ p }) => p.trigger === "arrival" ? 1 : -this.p.children.indexOf(p);
        for (const child of [...this.children].sort((a, b) => rank(a) - rank(b))) yield* child.sprites(timeOfDay);
    }
}

/** Counts in ticks, as Glest does. */
class TickEmitter extends Emitter {
    constructor(p, ...rest) {
        super(p, ...rest);
        const ticks = seconds => Math.round(seconds / p.tick);
        this.power = 10 ** p.decimals;
        this.single = p.decimals ? Math.fround : x => x;
        Object.assign(this, {
            clock: -ticks(p.wait), delay: ticks(p.delay), duration: ticks(p.duration), life: ticks(p.life),
            lifeSpread: ticks(p.life_spread), carry: Math.round(p.burst), rising: false, owed: 0,
            boost: p.boost * p.tick, growth: 1 + p.speed_growth * p.tick,
            rate: this.cut((p.gap ? 1 / p.gap : p.rate) * p.tick), rateFade: this.single(p.rate_fade * p.tick ** 2),
        });
    }

    cut(x) {
        const { power } = this;
        return power > 1 ? Math.fround(Math.trunc(Math.fround(Math.fround(x) * power)) / power) : x;
    }

    hasOwnEnd() { return this.duration < Infinity || (this.rateFade !== 0 && this.rate > 0); }

    advance(seconds) {
        const { tick } = this.p;
        for (this.owed += seconds; this.owed > tick - ROUNDING; this.owed -= tick) this.step(tick);
    }

    play(dt, carried) {
        const { p } = this, running = ++this.clock > 0;
        if (running && this.clock >= this.duration && !p.looping) this.stopped = true;
        if (running && !p.rate_fades_late) this.fadeRate();
        this.updateAll(particle => this.update(particle, carried));
        if (this.clock > this.delay && !this.stopped) {
            const due = this.single(this.carry + this.rate), n = Math.trunc(due);
            this.carry = this.cut(due - n);
            for (let i = 0; i < n; i++) this.bear(i);
        }
        if (running && p.rate_fades_late) this.fadeRate();
    }

    fadeRate() {
        if (this.rateFade !== 0) this.rate = this.cut(this.rate - this.rateFade);
        if (this.rate < 0 && !this.p.lingers) this.stopped = true;
    }

    bear(i) {
        const { p } = this;
        const particle = this.newborn(this.flight ? mix(this.position, this.before, i && i / this.rate) : this.position);
        const extra = Math.floor(this.random.share() * (2 * this.lifeSpread + 1)) - this.lifeSpread;
        particle.life = particle.left = wrapped(p, extra + (p.life_wraps ? -(2 ** 31) : Math.trunc(this.life * particle.share)));
        particle.velocity = particle.velocity.map(x => this.cut(x * p.tick));
        particle.launch = [...particle.velocity];
        particle.pull = particle.pull.map(x => this.cut(x * p.tick ** 2));
        if (this.flight) this.update(particle, ZERO);
        this.admit(particle);
    }

    update(particle, carried) {
        const { p, boost, growth } = this, { velocity, launch, pull } = particle, late = p.gravity_late;
        this.move(particle, velocity, carried);
        for (let i = 0; i < 3; i++) {
            const boosted = velocity[i] + boost * launch[i];
            velocity[i] = this.cut(late ? boosted * growth + pull[i] : (boosted + pull[i]) * growth);
        }
        particle.age += p.tick;
        particle.seen = particle.left;
        if (p.fade !== "pulse" || this.stopped) {
            particle.left = wrapped(p, particle.left - 1);
        } else if (this.life > 2) {
            particle.left = wrapped(p, particle.left + (this.rising ? 1 : -1));
            if (particle.left === (this.rising ? this.life : 1)) this.rising = !this.rising;
        }
    }

    faded({ seen, life }) {
        if (seen === undefined) return 0;
        if (!this.p.swings) return 1 - seen / (this.p.fade === "own-life" ? life : this.life) || 0;
        const w = Math.max(Math.trunc(this.life / this.p.swings), 1), share = (seen % w) / w;
        return Math.min(share, 1 - share);
    }
}

const wrapped = (p, left) => (p.life_wraps && left < -(2 ** 31) ? left + 2 ** 32 : left);

/** Counts in seconds. */
class SmoothEmitter extends Emitter {
    constructor(p, ...rest) {
        super(p, ...rest);
        const idles = p.lingers || (p.fade === "pulse" && !p.rate);
        let fadesAt = p.rate_fade > 0 ? p.rate / p.rate_fade : Infinity;
        if (p.rate <= 0 && p.rate_fade >= 0) fadesAt = 0;
        if (p.gap || idles) fadesAt = Infinity;
        Object.assign(this, { time: -p.wait - p.delay, born: 0, burst: Math.round(p.burst) });
        this.end = Math.min(p.looping ? Infinity : p.duration, fadesAt);
        this.next = p.gap || p.rate > 0 || p.rate_fade < 0 ? 0 : Infinity;
    }

    hasOwnEnd() { return this.end < Infinity; }

    advance(seconds) {
        const steps = Math.ceil(seconds / SMOOTH_STEP - ROUNDING);
        for (let i = 0; i < steps; i++) this.step(seconds / steps);
    }

    play(dt, carried) {
        this.time += dt;
        this.updateAll(particle => this.update(particle, dt, carried));
        if (this.time < 0 || this.stopped) return;
        for (; this.burst > 0; this.burst--) this.bear(this.time);
        for (; this.next <= this.time + ROUNDING && this.next < this.end; this.schedule()) {
            this.bear(Math.max(this.time - this.next, 0));
        }
        this.stopped = this.time >= this.end;
    }

    schedule() {
        const { rate, rate_fade: fade, gap, gap_spread: spread } = this.p, n = ++this.born;
        if (gap) this.next += Math.max(this.random.about(gap, spread), 0);
        else this.next = 2 * n / (rate + Math.sqrt(rate * rate - 2 * fade * n)) || Infinity;
    }

    bear(age) {
        const particle = this.newborn(this.position);
        particle.life = particle.left = this.random.about(this.p.life * particle.share, this.p.life_spread);
        particle.launch = particle.velocity;
        this.update(particle, age, ZERO);
        if (particle.left > 0) this.admit(particle);
    }

    update(particle, dt, carried) {
        const { p } = this, old = particle.velocity, gain = add(particle.pull, times(particle.launch, p.boost));
        particle.velocity = times(add(old, times(gain, dt)), Math.max(1 + p.speed_growth / 40, 0) ** (40 * dt));
        this.move(particle, times(mix(old, particle.velocity, 0.5), dt), carried);
        particle.age += dt;
        if (p.fade !== "pulse" || (this.stopped && this.time < this.end)) particle.left -= dt;
    }

    faded({ age, life }) {
        const { p } = this, span = p.fade === "own-life" ? life : p.life;
        const f = p.fade === "pulse" ? triangle(age / span / 2) : 1 - (life - age) / span;
        return p.swings ? triangle(f * p.swings) / 2 : f;
    }
}

const makeEmitter = (p, ...rest) => (p.tick ? new TickEmitter(p, ...rest) : new SmoothEmitter(p, ...rest));

class Player {
    /** `turn` is about Y, in radians. A projectile flies to `target`, or else 10 units ahead. */
    constructor(file, { seed = 1, position = ZERO, turn = 0, target } = {}) {
        const p = parameters(file);
        this.top = makeEmitter(p, new Random(seed), position, turn);
        if (p.trajectory !== "none") this.top.aim(target || add(position, turned([0, 0, 10], turn)));
        this.advance(p.prerun);
    }

    advance(seconds) { this.top.advance(seconds); }

    /** Each has position, tail, color, width, height, angle in radians and emitter. A line is `pixels` wide. */
    sprites() { return [...this.top.sprites(this.top.p.shown === "night" ? "night" : "day")]; }

    /** Where a projectile has landed, and null until then. */
    get landing() { return this.top.arrived ? this.top.position : null; }

    get holdsSplash() { return this.top.p.children.some(child => child.trigger === "arrival"); }

    get finished() { return this.top.finished; }
}

if (typeof module !== "undefined") module.exports = { Player };
