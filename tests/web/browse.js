// Uses the page of examples/web in Chromium, through the DevTools protocol. scripts/check-web runs it.
/* eslint-env browser */
"use strict";

const assert = require("assert");
const { spawn } = require("child_process");
const { once } = require("events");
const fs = require("fs");
const os = require("os");
const path = require("path");

const ROOT = path.join(__dirname, "../..");
const PATIENCE_MS = 60000;
const [browserPath, screenshots] = process.argv.slice(2);
const errors = [];

function connect(browser) {
    const waiting = new Map();
    let unread = "", lastId = 0;
    browser.stdio[4].setEncoding("utf8").on("data", text => {
        const messages = (unread + text).split("\0");
        unread = messages.pop();
        for (const { id, method, params, result, error } of messages.map(message => JSON.parse(message))) {
            const logged = method === "Log.entryAdded" && params.entry.level === "error";
            if (error || logged || method === "Runtime.exceptionThrown") errors.push(JSON.stringify(error || params));
            if (id) waiting.get(id)(result);
        }
    });
    return (method, params, sessionId) => new Promise((resolve, reject) => {
        setTimeout(reject, PATIENCE_MS, new Error(`The browser did not answer ${method}`)).unref();
        waiting.set(++lastId, resolve);
        browser.stdio[3].write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
    });
}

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

async function usePage(sendToBrowser, url) {
    const { targetId } = await sendToBrowser("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await sendToBrowser("Target.attachToTarget", { targetId, flatten: true });
    const send = (method, params) => sendToBrowser(method, params, sessionId);
    const run = async (code, ...values) => {
        const expression = `(${code})(...${JSON.stringify(values)})`;
        const answer = await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
        assert.deepStrictEqual(errors, []);
        assert.ifError(answer.exceptionDetails && answer.result.description);
        return answer.result.value;
    };
    const until = async (what, holds) => {
        for (const end = Date.now() + PATIENCE_MS; !await holds();) assert(Date.now() < end, `Gave up waiting for ${what}`);
    };
    const plays = async name => {
        await until(`${name} to be drawn`, async () => await run(litPixels) > 200);
        assert.strictEqual(await run(problem), "");
        if (!screenshots) return;
        await new Promise(resolve => setTimeout(resolve, 1200));
        const { data } = await send("Page.captureScreenshot");
        fs.writeFileSync(path.join(screenshots, `${path.basename(name, ".ps.json")}.png`), data, "base64");
    };

    await send("Runtime.enable");
    await send("Log.enable");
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
    const profile = fs.mkdtempSync(path.join(os.tmpdir(), "pskit-web-"));
    const browser = spawn(browserPath, [
        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--window-size=1000,860",
        `--user-data-dir=${profile}`, ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    const closed = once(browser, "close");
    try {
        await usePage(connect(browser), url);
    } finally {
        server.kill();
        browser.kill();
        await closed;
        fs.rmSync(profile, { recursive: true, maxRetries: 10 });
    }
}

process.exitCode = 1;
main().then(() => { process.exitCode = 0; }, error => console.error(`check-web: ${error.message}`));
