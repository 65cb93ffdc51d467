// Plays and draws effects away from the page, so that no effect can freeze it.
import { messageOf } from '../words.js';
import { serve } from '../worker-jobs.js';
import { cameraFor, closeUpOf, NO_ORBIT } from './camera.js';
import { groundFor } from './palette.js';
import { type Jobs, MOST_PARTICLES } from './protocol.js';
import { Recording } from './recording.js';
import { Stage } from './stage.js';
import { surveyOf } from './survey.js';

const THUMBNAIL = { width: 320, height: 240, particles: 4000 };

const slots = new Map<number, Recording>();
/** What a slot last drew. three.js deletes a shader with its last user, so this stays until the next has been drawn. */
const drawn = new Map<number, Recording>();
let stage: Stage | undefined;

function currentStage(): Stage {
  if (!stage || stage.isLost) stage = new Stage();
  return stage;
}

function recordingIn(slot: number): Recording {
  const recording = slots.get(slot);
  if (!recording) throw new Error('The preview was stopped. Press Restart to play it again.');
  return recording;
}

/** Sets or clears a slot of one table, and frees what it held unless the other table has that too. */
function replace(table: Map<number, Recording>, slot: number, recording?: Recording): void {
  const old = table.get(slot);
  if (recording) table.set(slot, recording);
  else table.delete(slot);
  if (old !== slots.get(slot) && old !== drawn.get(slot)) old?.dispose();
}

const jobs: Jobs = {
  async load(slot, playable) {
    const recording = await Recording.of(playable, MOST_PARTICLES);
    replace(slots, slot, recording);
    return recording.warnings;
  },

  async survey(slot) {
    return surveyOf(recordingIn(slot).effect);
  },

  async draw(slot, shot) {
    const recording = recordingIn(slot);
    const image = currentStage().draw(recording, shot).transferToImageBitmap();
    const { emitters, isCapped } = recording.object.player;
    replace(drawn, slot, recording);
    return { image, isCapped, particles: emitters.reduce((sum, emitter) => sum + emitter.count, 0) };
  },

  async unload(slot) {
    replace(slots, slot);
    replace(drawn, slot);
  },

  async thumbnail(playable) {
    const { width, height, particles } = THUMBNAIL;
    const recording = await Recording.of(playable, particles);
    try {
      const survey = surveyOf(recording.effect);
      const camera = cameraFor(survey, closeUpOf(survey), NO_ORBIT);
      const shot = { time: survey.best.time, camera, width, height, ground: groundFor(survey.isDark) };
      const canvas = currentStage().draw(recording, { ...shot, team: 'Red', hasGrid: false });
      return await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 });
    } finally {
      recording.dispose();
    }
  },
};

serve(jobs, messageOf);
