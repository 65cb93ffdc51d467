// The buttons, the slider and the choices under a preview.
import { button, element } from '../dom.js';
import { GROUNDS, TEAMS } from './palette.js';
import type { Playback } from './playback.js';

/** An arrow key moves the slider by this share. Its own step is too fine to see. */
const KEY_SHARE = 0.02;
const KEY_SIGNS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export interface Controls {
  root: HTMLElement;
  /** Shows the playback's present state. */
  update(): void;
}

function choice<Name extends string>(table: Record<Name, unknown>, choose: (name: Name) => void): HTMLSelectElement {
  const select = element('select', {}, ...Object.keys(table).map((name) => element('option', {}, name)));
  select.addEventListener('change', () => choose(select.value as Name));
  return select;
}

function timeSlider(playback: Playback): HTMLInputElement {
  const slider = element('input', { type: 'range', min: 0, step: 0.01, value: 0, 'aria-label': 'Time' });
  const scrub = (): void => playback.change({ time: slider.valueAsNumber, isPaused: true });
  slider.addEventListener('input', scrub);
  slider.addEventListener('keydown', (event) => {
    const sign = KEY_SIGNS[event.key];
    if (!sign) return;
    event.preventDefault();
    slider.valueAsNumber += sign * Math.max(KEY_SHARE * playback.seconds, Number(slider.step));
    scrub();
  });
  return slider;
}

/** Writing what is already there would close an open list, or lose a click. */
function set<Target, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
  if (target[key] !== value) target[key] = value;
}

export function createControls(playback: Playback, restart: () => void): Controls {
  const pause = button('Pause', () => playback.change({ isPaused: !playback.isPaused }));
  const slider = timeSlider(playback);
  const clock = element('span', { class: 'preview-clock', 'aria-hidden': 'true' });
  const ground = choice(GROUNDS, (name) => playback.change({ ground: name }));
  const team = choice(TEAMS, (name) => playback.change({ team: name }));
  const root = element(
    'div',
    { class: 'preview-controls' },
    element('div', { class: 'preview-time' }, pause, button('Restart', restart), slider, clock),
    element('label', {}, 'Ground ', ground),
    element('label', {}, 'Team colour ', team),
    button('Reset view', () => playback.resetView()),
  );
  let shown: Partial<Pick<Playback, 'ground' | 'team'>> = {};

  function update(): void {
    set(pause, 'textContent', playback.isPaused ? 'Play' : 'Pause');
    set(slider, 'max', playback.seconds.toFixed(2));
    slider.valueAsNumber = playback.time;
    clock.textContent = `${playback.time.toFixed(2)} s`;
    if (shown.ground !== playback.ground) ground.value = playback.ground;
    if (shown.team !== playback.team) team.value = playback.team;
    shown = { ground: playback.ground, team: playback.team };
  }

  update();
  return { root, update };
}
