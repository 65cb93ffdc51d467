// Turns and zooms a view by mouse, touch and keyboard.
import type { Orbit } from './camera.js';

const DEGREES_A_PIXEL = 0.4;
const ZOOM_A_PIXEL = 1.002;
const KEYS: Record<string, Partial<Orbit>> = {
  ArrowLeft: { yaw: 10 },
  ArrowRight: { yaw: -10 },
  ArrowUp: { pitch: -10 },
  ArrowDown: { pitch: 10 },
  '+': { zoom: 1.25 },
  '=': { zoom: 1.25 },
  '-': { zoom: 0.8 },
};

export const ORBIT_HELP = 'Drag or use the arrow keys to orbit. Pinch, or press + and -, to zoom.';

function distance(a: PointerEvent, b: PointerEvent): number {
  return Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
}

function followPointers(surface: HTMLElement, turn: (by: Partial<Orbit>) => void): void {
  const held = new Map<number, PointerEvent>();
  surface.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
  });
  surface.addEventListener('lostpointercapture', (event) => held.delete(event.pointerId));
  surface.addEventListener('pointermove', (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    held.set(event.pointerId, event);
    const other = [...held.values()].find((pointer) => pointer !== event);
    const yaw = (last.clientX - event.clientX) * DEGREES_A_PIXEL;
    const pitch = (event.clientY - last.clientY) * DEGREES_A_PIXEL;
    turn(other ? { zoom: distance(event, other) / distance(last, other) } : { yaw, pitch });
  });
}

export function listenForOrbit(surface: HTMLElement, turn: (by: Partial<Orbit>) => void): void {
  followPointers(surface, turn);
  surface.addEventListener('keydown', (event) => {
    const by = KEYS[event.key];
    if (!by || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    turn(by);
  });
  const zoom = (event: WheelEvent): void => {
    // The wheel scrolls the page until the view has been clicked. A touchpad's pinch comes with ctrlKey.
    if (document.activeElement !== surface && !event.ctrlKey) return;
    event.preventDefault();
    turn({ zoom: ZOOM_A_PIXEL ** -event.deltaY });
  };
  surface.addEventListener('wheel', zoom, { passive: false });
}
