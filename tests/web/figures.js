// Plays effects with examples/web/player.js. Reads {files, seeds, times}, and writes each run's figures at each time.
"use strict";

const fs = require("fs");
const { Player } = require("../../examples/web/player.js");

function figures(sprites) {
    const mean = value => sprites.reduce((sum, sprite) => sum + value(sprite), 0) / sprites.length || 0;
    const centre = [0, 1, 2].map(i => mean(sprite => sprite.position[i]));
    const [x, y, z] = centre, [r, g, b, a] = [0, 1, 2, 3].map(i => mean(sprite => sprite.color[i]));
    const spread = Math.sqrt(mean(sprite => Math.hypot(...sprite.position.map((part, i) => part - centre[i])) ** 2));
    return { alive: sprites.length, x, y, z, spread, size: mean(sprite => Math.abs(sprite.width)), r, g, b, a };
}

const { files, seeds, times } = JSON.parse(fs.readFileSync(0, "utf8"));
console.log(JSON.stringify(files.map(file => {
    const players = seeds.map(seed => new Player(file, { seed }));
    return times.map((time, i) => players.map(player => {
        player.advance(time - (times[i - 1] || 0));
        return figures(player.sprites());
    }));
})));
