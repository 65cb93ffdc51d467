// Uses the page of examples/web in Chromium, through the DevTools protocol. scripts/check-web runs it.
/* eslint-env browser */
"use strict";

const assert = require("assert");
const { spawn } = require("child_process");
const fs = require("fs");
const path = require("path");
const { withPage } = require("./chromium.js");

const ROOT = path.join(__dirname, "../..");
const [browserPath, screenshots] = process.argv.slice(2);

// These run in the page.
const problem = () => document.getElementById("problem").textContent;
const choices = () => [...document.querySelectorAll("option")].map(option => option.value);
const choose = value => {
    document.getElementById("effect").value = value;
    return window.loadExample();
};
const drop = (name, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
};
const litPixels = async () => {
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector("canvas");
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.reduce((count, pixel) => count + (pixel !== pixels[0]), 0);
};

async function usePage({ send, run, until }, url) {
    const plays = async name => {
        await until(`${name} to be drawn`, async () => await run(litPixels) > 200);
        assert.strictEqual(await run(problem), "");
        if (!screenshots) return;
        await new Promise(resolve => setTimeout(resolve, 1200));
        const { data } = await send("Page.captureScreenshot");
        fs.writeFileSync(path.join(screenshots, `${path.basename(name, ".ps.json")}.png`), data, "base64");
    };

    await send("Page.navigate", { url });
    await until("the list of effects", async () => (await run(choices)).length);
    const examples = await run(choices);
    for (const example of examples) {
        await run(choose, example);
        await plays(example);
    }

    await run(drop, "<img src=x>.ps.json", "{}");
    await until("a refusal", () => run(problem));
    assert.match(await run(problem), /^<img src=x>\.ps\.json: .*--resolve/);
    const lines = JSON.parse(fs.readFileSync(path.join(ROOT, "build-web/effects/glest/frost_burst.ps.json")));
    Object.assign(lines.drawing, { primitive: "line", texture: null });
    await run(drop, "lines.ps.json", JSON.stringify(lines));
    await until("the dropped file", async () => !await run(problem));
    await plays("lines.ps.json");
    console.log(`check-web: ${examples.length} examples and a dropped file play`);
}

async function main() {
    const server = spawn(path.join(ROOT, "examples/web/serve"), ["0"], { stdio: ["ignore", "pipe", "pipe"] });
    let log = "";
    server.stderr.on("data", text => { log += text; });
    const url = await new Promise((resolve, reject) => {
        server.stdout.on("data", text => (String(text).match(/http:[^)]+/) || []).forEach(resolve));
        server.on("close", () => reject(new Error(`examples/web/serve failed:\n${log}`)));
    });
    try {
        await withPage(browserPath, page => usePage(page, url));
    } finally {
        server.kill();
    }
}

process.exitCode = 1;
main().then(() => { process.exitCode = 0; }, error => console.error(`check-web: ${error.message}`));
