// The live preview of one effect. A worker plays and draws it, and the page only shows the pictures.
import { element } from '../dom.js';
import { counted, messageOf } from '../words.js';
import { WorkerClient } from '../worker-client.js';
import type { Playable } from '../workspace.js';
import { type Controls, createControls } from './controls.js';
import { listenForOrbit, ORBIT_HELP } from './orbit.js';
import { Playback, type Screen } from './playback.js';
import { type Jobs, MOST_PARTICLES, type Picture, PREVIEW_WORKER, type Survey } from './protocol.js';
import './preview.css';

const MOST_PIXEL_RATIO = 2;
/** An edit shows at once in the old frame. Playing it through, which is dearer, waits for a pause in the typing. */
const SURVEY_DELAY_MS = 250;
const CAPPED = `This effect is too heavy to play in full, so this is an estimate, capped at about \
${MOST_PARTICLES.toLocaleString('en')} particles.`;
const BLANK = 'This effect shows no particles.';

const client = new WorkerClient<Jobs>(PREVIEW_WORKER);
const loadedSlots = new Set<number>();
let slotCount = 0;

client.isEmpty = () => loadedSlots.size === 0;

export class Preview implements Screen {
  survey: Survey | undefined;
  isVisible = false;
  private readonly slot = slotCount++;
  private readonly canvas = element('canvas', { tabindex: 0, role: 'img', title: ORBIT_HELP });
  private readonly message = element('p', { class: 'preview-message', role: 'status' }, 'Loading…');
  private readonly count = element('span', { class: 'preview-count' });
  private readonly notes = element('p', { class: 'preview-notes warning', role: 'status' });
  private readonly root: HTMLElement;
  private readonly controls: Controls;
  private readonly observers: (IntersectionObserver | ResizeObserver)[];
  /** What was last asked for, unless a message has taken its place. */
  private playable?: Playable;
  private loading: Promise<void> = Promise.resolve();
  private warnings: string[] = [];
  private surveyTimer?: number;
  private isDisposed = false;

  constructor(parent: HTMLElement, label: string, readonly playback: Playback) {
    const screen = element('div', { class: 'preview-screen' }, this.canvas, this.count, this.message);
    this.controls = createControls(playback, () => this.restart());
    this.root = element('div', { class: 'preview', role: 'group', 'aria-label': label });
    this.root.append(screen, this.controls.root, this.notes);
    this.canvas.setAttribute('aria-label', label);
    listenForOrbit(this.canvas, (by) => playback.turn(by));
    parent.append(this.root);

    this.observers = [
      new IntersectionObserver((entries) => {
        this.isVisible = entries.at(-1)?.isIntersecting ?? false;
        playback.refresh();
      }),
      new ResizeObserver(() => playback.refresh()),
    ];
    for (const observer of this.observers) observer.observe(screen);
  }

  /** Keeps the time and the view. It never rejects, but says what is wrong. A later call overtakes it. */
  show(playable: Playable): Promise<void> {
    // An effect may come after its view has closed, and nothing would ever unload it.
    if (this.isDisposed) return Promise.resolve();
    this.playable = playable;
    this.loading = this.loading.then(() => (this.playable === playable ? this.load(playable) : undefined));
    return this.loading;
  }

  /** Stops playing, and puts the text over the last picture. */
  showMessage(text: string): void {
    this.playable = undefined;
    this.stop(text);
  }

  dispose(): void {
    this.isDisposed = true;
    this.playable = this.survey = undefined;
    for (const observer of this.observers) observer.disconnect();
    this.playback.dismiss(this);
    this.root.remove();
    this.canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(null);
    loadedSlots.delete(this.slot);
    // This fails only with the worker, which takes the effect with it.
    client.call('unload', this.slot).catch(() => undefined);
  }

  showControls(): void {
    this.controls.update();
  }

  async draw(): Promise<void> {
    const { survey, canvas } = this;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const width = Math.round(canvas.clientWidth * ratio);
    const height = Math.round(canvas.clientHeight * ratio);
    if (!survey || width === 0 || height === 0) return;
    try {
      const picture = await client.call('draw', this.slot, this.playback.shotOf(survey, width, height));
      if (this.survey) this.present(picture);
      else picture.image.close();
    } catch (error) {
      if (this.survey === survey) this.fail(error);
    }
  }

  private async load(playable: Playable): Promise<void> {
    window.clearTimeout(this.surveyTimer);
    loadedSlots.add(this.slot);
    try {
      this.warnings = await client.call('load', this.slot, playable);
    } catch (error) {
      if (this.playable === playable) this.fail(error);
      return;
    }
    if (!this.survey) return this.takeSurvey();
    this.playback.refresh();
    this.surveyTimer = window.setTimeout(() => void this.takeSurvey(), SURVEY_DELAY_MS);
  }

  private async takeSurvey(): Promise<void> {
    const { playable } = this;
    if (!playable) return;
    try {
      const survey = await client.call('survey', this.slot);
      if (!this.playable) return;
      this.survey = survey;
      this.playback.admit(this, survey);
    } catch (error) {
      if (this.playable === playable) this.fail(error);
    }
  }

  private present({ image, particles, isCapped }: Picture): void {
    const isBlank = this.survey?.marks.length === 0;
    const notes = [...this.warnings, isCapped && CAPPED, isBlank && BLANK].filter(Boolean).join('\n');
    if (this.canvas.width !== image.width) this.canvas.width = image.width;
    if (this.canvas.height !== image.height) this.canvas.height = image.height;
    this.canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(image);
    this.count.textContent = counted(particles, 'particle');
    this.message.textContent = '';
    // A screen reader speaks each time that this is written.
    if (this.notes.textContent !== notes) this.notes.textContent = notes;
  }

  private restart(): void {
    this.playback.change({ time: 0, isPaused: false });
    if (!this.survey && this.playable) void this.show(this.playable);
  }

  private fail(error: unknown): void {
    this.stop(messageOf(error));
  }

  private stop(text: string): void {
    this.survey = undefined;
    this.message.textContent = text;
    this.count.textContent = this.notes.textContent = '';
  }
}

/** A preview that is made `beside` another shares its time, its view and its colours. */
export function createPreview(parent: HTMLElement, label: string, beside?: Preview): Preview {
  return new Preview(parent, label, beside?.playback ?? new Playback());
}
