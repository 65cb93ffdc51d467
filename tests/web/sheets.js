// Plays sprite sheets in PixiJS, and sets each frame beside psview's own drawing on the same ground.
// scripts/check-sheets runs it.
/* global PIXI, document, window */
"use strict";

const assert = require("assert");
const { execFileSync } = require("child_process");
const { once } = require("events");
const fs = require("fs");
const http = require("http");
const os = require("os");
const path = require("path");
const { withPage } = require("./chromium.js");

const [browserPath, psview, pixi, screenshots] = process.argv.slice(2);
const GROUNDS = { dark: "#101418", bright: "#d8d0b0" };
const EXAMPLES = [
    { file: "glest/campfire.xml", loops: true, isLight: true },
    { file: "glest/frost_bolt.xml", loops: false, isLight: true },
    { file: "glest/frost_burst.xml", loops: false, isLight: true },
    { file: "psjson/halo.ps.json", loops: true, isLight: true },
    { file: "gamecrom/fountain.json", loops: true, isLight: false },
];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };

// These run in the page.
const start = async () => {
    window.app = new PIXI.Application();
    await window.app.init({ width: 960, height: 768, preference: "webgl" });
    document.body.append(window.app.canvas);
};
// Whether it is still playing after it has passed its last frame.
const playsOn = async name => {
    const sheet = await PIXI.Assets.load(`${name}.json`);
    const { frameRate, loop } = sheet.data.meta.playback[name];
    const sprite = new PIXI.AnimatedSprite(sheet.animations[name]);
    Object.assign(sprite, { animationSpeed: frameRate / 60, loop });
    await new Promise(resolve => Object.assign(sprite, { onLoop: resolve, onComplete: resolve }).play());
    const { playing } = sprite;
    sprite.destroy();
    return playing;
};
// In levels of 255, over the pixels that differ from the ground in either drawing.
const measure = async (name, ground, color, blendMode) => {
    const [clear, solid] = await Promise.all([name, `${name}-${ground}`].map(async sheet =>
        (await PIXI.Assets.load(`${sheet}.json`)).animations[sheet]));
    const plain = new PIXI.Color(color).toUint8RgbArray();
    const pixelsOf = (texture, blendMode) => {
        const target = new PIXI.Container();
        target.addChild(new PIXI.Graphics().rect(0, 0, texture.width, texture.height).fill(color));
        target.addChild(new PIXI.Sprite({ texture, blendMode })).anchor.set(0);
        return window.app.renderer.extract.pixels(target).pixels;
    };
    let lit = 0, error = 0, shadow = 0;
    clear.forEach((texture, frame) => {
        const found = pixelsOf(texture, blendMode), wanted = pixelsOf(solid[frame], "normal");
        for (let at = 0; at < found.length; at += 4) {
            if (plain.every((level, i) => found[at + i] === level && wanted[at + i] === level)) continue;
            lit++;
            error += plain.reduce((sum, _, i) => sum + Math.abs(found[at + i] - wanted[at + i]), 0) / 3;
            shadow = Math.max(shadow, Math.min(...plain.map((level, i) => level - found[at + i])));
        }
    });
    // For the screenshot: five frames in PixiJS, above the same five as psview draws them.
    const top = ground === "dark" ? 0 : 384;
    if (top === 0) window.app.stage.removeChildren();
    window.app.stage.addChild(new PIXI.Graphics().rect(0, top, 960, 384).fill(color));
    [clear, solid].forEach((frames, row) => [0, 0.2, 0.4, 0.7, 1].forEach((share, column) => {
        const sprite = window.app.stage.addChild(new PIXI.Sprite(frames[Math.round(share * (frames.length - 1))]));
        sprite.anchor.set(0);
        sprite.position.set(192 * column, top + 192 * row);
    }));
    window.app.render();
    return { lit, error: error / lit, shadow };
};

async function check({ send, run }, folder, { file, loops, isLight }) {
    const name = path.basename(file).split(".")[0];
    const draw = (sheet, ...more) => execFileSync(
        psview, [path.join(__dirname, "../../examples", file),
            "--sheet", "-o", path.join(folder, `${sheet}.png`), ...more]);

    draw(name);
    assert.strictEqual(await run(playsOn, name), loops, `${name}: whether it loops`);
    for (const [ground, color] of Object.entries(GROUNDS)) {
        draw(`${name}-${ground}`, "--background", color);
        const own = await run(measure, name, ground, color, isLight ? "add" : "normal");
        const { lit, error, shadow } = await run(measure, name, ground, color, "normal");
        console.log(`check-sheets: ${name} on ${ground}: off by ${error.toFixed(1)} of 255 with normal blending, ` +
                    `${own.error.toFixed(1)} with its own, and at most ${shadow} darker than the ground`);
        assert(lit > 1000, `${name} is blank`);
        assert(own.error < 2, `${name} differs from the game on ${ground}`);
        // With normal blending light keeps its colour on a bright ground, where the game's washes out.
        assert(ground === "bright" || error < 10, `${name} has lost its look on ${ground}`);
        assert(!isLight || shadow <= 2, `${name} has a dark fringe on ${ground}`);
    }
    if (screenshots)
        fs.writeFileSync(path.join(screenshots, `${name}.png`), (await send("Page.captureScreenshot")).data, "base64");
}

async function main() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "pskit-sheets-"));
    const server = http.createServer((request, response) => {
        const file = path.join(folder, path.basename(request.url));
        fs.readFile(file, (error, bytes) =>
            response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[path.extname(file)] || "text/plain" })
                .end(bytes));
    });
    try {
        fs.copyFileSync(pixi, path.join(folder, "pixi.js"));
        fs.writeFileSync(path.join(folder, "index.html"),
            '<link rel="icon" href="data:,"><body><script src="pixi.js"></script>');
        await once(server.listen(0, "127.0.0.1"), "listening");
        await withPage(browserPath, async page => {
            await page.send("Page.navigate", { url: `http://127.0.0.1:${server.address().port}/index.html` });
            await page.until("PixiJS", () => page.run(() => "PIXI" in window));
            await page.run(start);
            for (const example of EXAMPLES) await check(page, folder, example);
        });
    } finally {
        server.close();
        fs.rmSync(folder, { recursive: true });
    }
}

process.exitCode = 1;
main().then(() => { process.exitCode = 0; }, error => console.error(`check-sheets: ${error.message}`));
