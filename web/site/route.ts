// Where the user is lies in the URL's fragment, so that links and Back work, below any path and with no server.

export interface Place {
  line: number;
  column: number;
}

export type Route = { view: 'start' } | { view: 'gallery' } | { view: 'file'; path: string; place?: Place };

export const GALLERY_LINK = '#gallery';

export function placeLink(path: string, place?: Place): string {
  const fields = new URLSearchParams({ file: path });

  if (place) {
    fields.set('line', String(place.line));
    fields.set('column', String(place.column));
  }
  return `#${fields.toString().replaceAll('%2F', '/')}`;
}

export function currentRoute(): Route {
  const fields = new URLSearchParams(location.hash.slice(1));
  const path = fields.get('file');
  const [line = 0, column = 1] = ['line', 'column'].map((name) => Math.trunc(Number(fields.get(name))) || undefined);

  if (path === null) return { view: location.hash === GALLERY_LINK ? 'gallery' : 'start' };
  return { view: 'file', path, place: line > 0 ? { line, column: Math.max(column, 1) } : undefined };
}
