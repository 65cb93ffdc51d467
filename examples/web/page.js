// The page: it loads an example or the user's own files, and plays them over and over.
/* global Player, Painter */
"use strict";

const SPLASHES = { "glest/frost_bolt.ps.json": "glest/frost_burst.ps.json" };
const FITTED_SECONDS = 6;
const LONGEST_FRAME = 0.1;

const element = id => document.getElementById(id);
let current = null;
let latestLoad = 0;

/** An effect, and the splash that starts where it lands, if it has one. */
class Scene {
    constructor([effect, splash], seed) {
        Object.assign(this, { splash, seed, players: [new Player(effect, { seed })] });
    }

    advance(seconds) {
        for (const player of this.players) player.advance(seconds);
        const position = this.players[0].landing;
        if (position && this.splash && this.players.length === 1 && !this.players[0].holdsSplash) {
            this.players.push(new Player(this.splash, { seed: this.seed, position }));
        }
        return this.players.flatMap(player => player.sprites());
    }

    get finished() { return this.players.every(player => player.finished); }
}

function texturesOf(effect) {
    const children = (effect.children || []).flatMap(child => texturesOf(child.overrides || {}));
    return [(effect.drawing || {}).texture, ...children].filter(Boolean);
}

/** `read` gives the Blob at a path. The projectile is played first, whichever order the paths have. */
async function load(paths, read) {
    const ticket = ++latestLoad, effects = [], images = new Map(), problems = [];
    let loaded = null;
    try {
        for (const path of paths) effects.push({ ...JSON.parse(await (await read(path)).text()), path });
        effects.sort((a, b) => (a.kind === "splash") - (b.kind === "splash"));
        for (const effect of effects) {
            for (const texture of new Set(texturesOf(effect))) {
                await read(effect.path.replace(/[^/]*$/, "") + texture).then(blob => createImageBitmap(blob)).then(
                    image => images.set(texture, image),
                    () => problems.push(`${texture} is missing or is no PNG, so dots stand in. Pick it with the effect.`));
            }
        }
        const trial = new Scene(effects, 1);
        const sample = Array.from({ length: FITTED_SECONDS * 10 }, () => trial.advance(0.1)).flat();
        const flies = ((effects[0].flight || {}).trajectory || "none") !== "none";
        const painter = new Painter(document.querySelector("canvas"), images, sample, flies);
        loaded = { effects, painter, scene: new Scene(effects, 1) };
    } catch (error) {
        problems.push(`${paths.join(", ")}: ${error.message}`);
    }
    if (ticket !== latestLoad) return;
    current = loaded || current;
    element("problem").textContent = problems.join(" ");
}

async function fetched(path) {
    const response = await fetch(`effects/${path.split("/").map(encodeURIComponent).join("/")}`);
    if (!response.ok) throw new Error(`the server says ${response.status}`);
    return response.blob();
}

function loadExample() {
    const path = element("effect").value;
    return load([path, SPLASHES[path]].filter(Boolean), fetched);
}

function loadOwn(list) {
    const files = new Map([...list].map(file => [file.name, file]));
    const paths = [...files.keys()].filter(name => /\.json$/i.test(name));
    if (!paths.length) {
        element("problem").textContent = "Pick a .ps.json file together with its textures.";
        return;
    }
    element("effect").selectedIndex = -1;
    load(paths, async path => files.get(path.split("/").pop()));
}

function restart() {
    if (current) current.scene = new Scene(current.effects, current.scene.seed + 1);
}

function frame(now, before = now) {
    if (current) {
        if (current.scene.finished) restart();
        current.painter.paint(current.scene.advance(Math.min((now - before) / 1000, LONGEST_FRAME)));
    }
    requestAnimationFrame(next => frame(next, now));
}

element("effect").addEventListener("change", loadExample);
element("restart").addEventListener("click", restart);
element("files").addEventListener("change", event => loadOwn(event.target.files));
document.addEventListener("dragover", event => event.preventDefault());
document.addEventListener("drop", event => {
    event.preventDefault();
    loadOwn(event.dataTransfer.files);
});
requestAnimationFrame(frame);

fetched("index").then(blob => blob.text()).then(text => {
    element("effect").append(...text.split("\n").map(path => new Option(path.replace(".ps.json", ""), path)));
    return loadExample();
}, () => {
    element("problem").textContent = "Run examples/web/serve to see the examples. Your own files play without it.";
});
