// Drives a page in headless Chromium, through the DevTools protocol. An error in the page fails the next run().
"use strict";

const assert = require("assert");
const { spawn } = require("child_process");
const { once } = require("events");
const fs = require("fs");
const os = require("os");
const path = require("path");

const PATIENCE_MS = 60000;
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

async function openPage(sendToBrowser) {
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
        for (const end = Date.now() + PATIENCE_MS; !await holds();) {
            assert(Date.now() < end, `Gave up waiting for ${what}`);
        }
    };

    await send("Runtime.enable");
    await send("Log.enable");
    return { send, run, until };
}

async function withPage(browserPath, use) {
    const profile = fs.mkdtempSync(path.join(os.tmpdir(), "pskit-web-"));
    const browser = spawn(browserPath, [
        "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
        "--disable-background-networking", "--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
        "--window-size=1000,860", `--user-data-dir=${profile}`, ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    const closed = once(browser, "close");
    const sendToBrowser = connect(browser);
    try {
        await use(await openPage(sendToBrowser));
    } finally {
        // A browser that is killed leaves processes behind, which go on writing to the profile.
        sendToBrowser("Browser.close").catch(() => browser.kill());
        await closed;
        fs.rmSync(profile, { recursive: true, maxRetries: 10 });
    }
}

module.exports = { withPage };
