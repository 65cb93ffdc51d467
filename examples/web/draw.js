// Draws a player's sprites on a 2D canvas, seen from the side with no perspective.
/* exported Painter */
"use strict";

const BLENDS = { additive: "lighter", "masked-additive": "lighter", screen: "screen", multiply: "multiply" };
const STAMP_SIZE = 64;
const COLOR_LEVELS = 31;
const MOST_STAMPS = 2000;

const cssColor = parts => `rgb(${parts.slice(0, 3).map(part => Math.round(part * 255))})`;

function blankStamp() {
    return Object.assign(document.createElement("canvas"), { width: STAMP_SIZE, height: STAMP_SIZE }).getContext("2d");
}

/** The pixels of an image, or of what stands in for none. */
function pixelsOf(image, { untextured, luminance }) {
    const pen = blankStamp(), half = STAMP_SIZE / 2;
    if (image) {
        pen.drawImage(image, 0, 0, STAMP_SIZE, STAMP_SIZE);
    } else {
        const dot = pen.createRadialGradient(half, half, 0, half, half, half);
        dot.addColorStop(0, "#ffff");
        dot.addColorStop(1, untextured === "square" ? "#ffff" : "#fff0");
        pen.fillStyle = dot;
        pen.fillRect(0, 0, STAMP_SIZE, STAMP_SIZE);
    }
    const { data } = pen.getImageData(0, 0, STAMP_SIZE, STAMP_SIZE);
    for (let i = 0; image && luminance && i < data.length; i += 4) {
        data.set([255, 255, 255, (data[i] + data[i + 1] + data[i + 2]) / 3], i);
    }
    return data;
}

class Painter {
    /** `images` maps texture paths to images. The view is fitted to `sample`, a list of sprites, with `ahead` to the right. */
    constructor(canvas, images, sample, ahead) {
        Object.assign(this, { canvas, images, ahead, pen: canvas.getContext("2d"), pixels: new Map(), stamps: new Map() });
        const [[left, right], [low, high]] = [0, 1].map(axis => sample.reduce(([least, most], sprite) => {
            const at = this.flat(sprite.position)[axis];
            const reach = sprite.emitter.primitive === "line" ? 0 : Math.abs(sprite.width) / 2;
            return Number.isFinite(at + reach) ? [Math.min(least, at - reach), Math.max(most, at + reach)] : [least, most];
        }, [-0.5, 0.5]));
        this.zoom = 0.92 * Math.min(canvas.width / (right - left), canvas.height / (high - low));
        this.centre = [(left + right) / 2, (low + high) / 2];
    }

    flat([x, y, z]) { return [this.ahead ? z : x, y]; }

    onCanvas(position) {
        const [x, y] = this.flat(position), { canvas, centre, zoom } = this;
        return [canvas.width / 2 + (x - centre[0]) * zoom, canvas.height / 2 - (y - centre[1]) * zoom];
    }

    /** A canvas cannot tint as it draws, so tinted copies of each texture are kept. */
    stamp(emitter, color) {
        const tint = color.slice(0, 3).map(part => Math.round(part * COLOR_LEVELS) / COLOR_LEVELS);
        const look = JSON.stringify([emitter.texture, emitter.untextured, emitter.luminance]), key = look + tint;
        if (!this.pixels.has(look)) this.pixels.set(look, pixelsOf(this.images.get(emitter.texture), emitter));
        if (!this.stamps.has(key)) {
            if (this.stamps.size >= MOST_STAMPS) this.stamps.clear();
            const pen = blankStamp(), tinted = this.pixels.get(look).map((part, i) => (i % 4 < 3 ? part * tint[i % 4] : part));
            pen.putImageData(new ImageData(tinted, STAMP_SIZE), 0, 0);
            this.stamps.set(key, pen.canvas);
        }
        return this.stamps.get(key);
    }

    paint(sprites) {
        const { pen, canvas, zoom } = this;
        pen.fillStyle = "#14161c";
        pen.fillRect(0, 0, canvas.width, canvas.height);
        for (const sprite of sprites) {
            const color = sprite.color.map(part => Math.min(Math.max(part, 0), 1));
            const [x, y] = this.onCanvas(sprite.position);
            pen.save();
            pen.globalAlpha = color[3];
            pen.globalCompositeOperation = BLENDS[sprite.emitter.blend] || "source-over";
            if (sprite.emitter.primitive === "line") {
                Object.assign(pen, { strokeStyle: cssColor(color), lineWidth: Math.max(sprite.pixels, 1) });
                pen.beginPath();
                pen.moveTo(x, y);
                pen.lineTo(...this.onCanvas(sprite.tail));
                pen.stroke();
            } else {
                pen.translate(x, y);
                pen.rotate(sprite.angle);
                pen.scale(sprite.width * zoom, sprite.height * zoom);
                pen.drawImage(this.stamp(sprite.emitter, color), -0.5, -0.5, 1, 1);
            }
            pen.restore();
        }
    }
}
