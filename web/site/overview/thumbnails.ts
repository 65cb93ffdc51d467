import { element, fill } from '../dom.js';
import { thumbnail } from '../preview/thumbnail.js';
import { messageOf } from '../words.js';
import type { Workspace } from '../workspace.js';

/** Draws effects into their frames, one at a time, and only while a frame is in view. */
export class Thumbnails {
  private readonly frames = new Map<string, HTMLElement>();
  private readonly paths = new Map<Element, string>();
  private readonly inView = new Set<Element>();
  private readonly observer = new IntersectionObserver((changes) => this.notice(changes), { rootMargin: '200px' });
  private isDrawing = false;

  constructor(private readonly workspace: Workspace) {}

  frameOf(path: string): HTMLElement {
    const frame = this.frames.get(path) ?? element('div', { class: 'thumbnail' });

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
      replacePicture(frame, await this.draw(this.paths.get(frame) ?? ''));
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
}

function replacePicture(frame: Element, picture?: HTMLElement): void {
  const old = frame.querySelector('img');

  if (old) URL.revokeObjectURL(old.src);
  fill(frame, picture);
}
