// What previews side by side share, so that they can be compared: the clock, the view and the colours.
import { cameraFor, type Frame, frameOf, NO_ORBIT, type Orbit, stillSuits } from './camera.js';
import { type Ground, groundFor, type Team } from './palette.js';
import type { Shot, Survey } from './protocol.js';

/** The blank between the end of an effect and its next start. */
const REST_SECONDS = 0.4;
/** An edit plays the effect up to the present, so even an endless one must start again. */
const ENDLESS_SECONDS = 20;
const BESIDE_SECONDS = 2;
/** After a longer wait for a picture, the effect slows down and does not skip. */
const LONGEST_STEP_SECONDS = 0.25;
const ZOOM = { least: 0.1, most: 20 };

/** One preview, as its playback sees it. */
export interface Screen {
  /** Of the effect that it plays, if any. */
  readonly survey: Survey | undefined;
  readonly isVisible: boolean;
  /** Draws the present moment. It never rejects. */
  draw(): Promise<void>;
  showControls(): void;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export class Playback {
  time = 0;
  isPaused = matchMedia('(prefers-reduced-motion: reduce)').matches;
  team: Team = 'Red';
  ground: Ground = 'Dark';
  private hasBegun = false;
  private orbit = NO_ORBIT;
  private frame?: Frame;
  private readonly screens = new Set<Screen>();
  private isStale = false;
  private isRunning = false;

  /** How long one round takes. An effect that ends does not wait long for an endless one beside it. */
  get seconds(): number {
    const { surveys } = this;
    if (surveys.every(({ isEndless }) => isEndless)) {
      return Math.max(ENDLESS_SECONDS, ...surveys.map(({ seconds }) => seconds));
    }
    return Math.max(...surveys.map(({ seconds, isEndless }) => (isEndless ? BESIDE_SECONDS : seconds + REST_SECONDS)));
  }

  private get surveys(): Survey[] {
    return [...this.screens].flatMap((screen) => screen.survey ?? []);
  }

  /** Takes in a screen that has a new effect. */
  admit(screen: Screen, survey: Survey): void {
    if (!this.hasBegun) {
      this.hasBegun = true;
      this.ground = groundFor(survey.isDark);
      if (this.isPaused) this.time = survey.best.time;
    }
    const isNew = !this.screens.has(screen);
    this.screens.add(screen);
    const wanted = frameOf(this.surveys);
    if (isNew || !this.frame || !stillSuits(this.frame, wanted)) this.frame = wanted;
    this.change({ time: Math.min(this.time, this.seconds) });
  }

  dismiss(screen: Screen): void {
    if (this.screens.delete(screen) && this.surveys.length > 0) this.frame = frameOf(this.surveys);
    this.refresh();
  }

  change(settings: Partial<Pick<Playback, 'time' | 'isPaused' | 'team' | 'ground'>>): void {
    Object.assign(this, settings);
    this.refresh();
  }

  turn({ yaw = 0, pitch = 0, zoom = 1 }: Partial<Orbit>): void {
    const base = this.frame?.pitch ?? 0;
    this.orbit = {
      yaw: this.orbit.yaw + yaw,
      pitch: clamp(this.orbit.pitch + pitch, -90 - base, 90 - base),
      zoom: clamp(this.orbit.zoom * zoom, ZOOM.least, ZOOM.most),
    };
    this.refresh();
  }

  resetView(): void {
    this.orbit = NO_ORBIT;
    if (this.surveys.length > 0) this.frame = frameOf(this.surveys);
    this.refresh();
  }

  shotOf(survey: Survey, width: number, height: number): Shot {
    const { time, ground, team } = this;
    const camera = cameraFor(survey, this.frame ?? frameOf([]), this.orbit);
    return { time, ground, team, width, height, camera, hasGrid: true };
  }

  /** Has the screens drawn anew. */
  refresh(): void {
    this.isStale = true;
    this.showControls();
    if (!this.isRunning) void this.run();
  }

  private showControls(): void {
    for (const screen of this.screens) screen.showControls();
  }

  private get watched(): Screen[] {
    return [...this.screens].filter((screen) => screen.isVisible && screen.survey);
  }

  /** Asks for one picture a frame, and for none while nothing moves or nobody can see it. */
  private async run(): Promise<void> {
    this.isRunning = true;
    let before: number | undefined;
    while (this.watched.length > 0 && (this.isStale || !this.isPaused)) {
      this.isStale = false;
      await Promise.all(this.watched.map((screen) => screen.draw()));
      const now = await new Promise(requestAnimationFrame);
      if (!this.isPaused) this.advance((now - (before ?? now)) / 1000);
      before = now;
    }
    this.isRunning = false;
  }

  private advance(seconds: number): void {
    this.time += Math.min(seconds, LONGEST_STEP_SECONDS);
    if (this.time > this.seconds) this.time = 0;
    this.showControls();
  }
}
