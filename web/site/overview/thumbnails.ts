import { element, fill, type Child } from '../dom.js';
import { thumbnail } from '../preview/thumbnail.js';
import { counted, messageOf } from '../words.js';
import type { Workspace } from '../workspace.js';

/** Far more than any of the engines draws at a playable rate. */
const TOO_MANY_PARTICLES = 100_000;

/** Draws effects into their frames, one at a time, and only while a frame is in view. */
export class Thumbnails {
  private readonly frames = new Map<string, HTMLElement>();
  private readonly paths = new Map<Element, string>();
  private readonly inView = new Set<Element>();
  private readonly observer = new IntersectionObserver((changes) => this.notice(changes), { rootMargin: '200px' });
  private isDrawing = false;

  constructor(private readonly workspace: Workspace) {}

  frameOf(path: string): HTMLElement {
    const frame = this.frames.get(path) ?? element('div', { class: 'thumbnail' }, pending());

    if (!this.frames.has(path)) this.observer.observe(frame);
    this.frames.set(path, frame);
    this.paths.set(frame, path);
    return frame;
  }

  /** Any effect may be the child of an edited one, so all are drawn again. Each keeps its picture until then. */
  invalidate(): void {
    for (const frame of this.frames.values()) this.observer.observe(frame);
  }

  dispose(): void {
    this.observer.disconnect();
    this.inView.clear();
    for (const frame of this.frames.values()) replacePicture(frame);
  }

  private notice(changes: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) this.inView.add(target);
      else this.inView.delete(target);
    }
    if (!this.isDrawing) void this.drawAll();
  }

  private async drawAll(): Promise<void> {
    this.isDrawing = true;
    for (const frame of this.inView) {
      this.inView.delete(frame);
      this.observer.unobserve(frame);
      const path = this.paths.get(frame) ?? '';
      replacePicture(frame, ...(await Promise.all([this.draw(path), this.count(path)])));
    }
    this.isDrawing = false;
  }

  private async draw(path: string): Promise<HTMLElement> {
    try {
      const picture = await thumbnail(await this.workspace.resolve(path));
      return element('img', { src: URL.createObjectURL(picture), alt: '' });
    } catch (error) {
      return element('span', { title: messageOf(error) }, 'No preview');
    }
  }

  private async count(path: string): Promise<Child> {
    // Whatever stops this stops the picture too, which says why.
    const dumped = await this.workspace.dump({ paths: [path] }).catch(() => undefined);
    const alive = dumped?.effects[0]?.info.derived.alive;

    if (!alive) return undefined;
    const text = counted(Math.ceil(alive), 'particle');
    return element('small', {}, alive > TOO_MANY_PARTICLES ? `${text}: too many to draw, so fewer are shown` : text);
  }
}

function pending(): HTMLElement {
  return element('span', { 'aria-hidden': 'true' }, 'Drawing…');
}

function replacePicture(frame: Element, ...content: Child[]): void {
  const old = frame.querySelector('img');

  if (old) URL.revokeObjectURL(old.src);
  fill(frame, ...content);
}
