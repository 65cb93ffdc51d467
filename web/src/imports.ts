/** The functions that lib/fs/wasm/host.h and tools/common/wasm/system.c declare, on a `System`. */
import { packTexts, withErrno, type Heap } from './heap.js';
import {
  systemError, type Entry, type OpenFile, type Staging, type Status, type Stream, type System,
} from './system.js';

const STANDARD_INPUT = 0;
/** psk_entry_type */
const TYPES = { none: 0, other: 1, file: 2, folder: 3, link: 4 };
/** The offsets in a psk_status */
const STATUS = { type: 0, size: 8, device: 16, inode: 24 };

/** The files and listings that C has open, by the numbers that it knows them by. */
export class Handles {
  readonly files = new Map<number, { file: OpenFile; position: number }>();
  readonly listings = new Map<number, Entry[]>();
  #last = STANDARD_INPUT;

  add<T>(table: Map<number, T>, item: T): number {
    table.set(++this.#last, item);
    return this.#last;
  }

  get<T>(table: Map<number, T>, handle: number): T {
    const item = table.get(handle);
    if (!item) throw systemError('EBADF');
    return item;
  }

  close(handle: number): void {
    this.files.get(handle)?.file.close();
    this.files.delete(handle);
    this.listings.delete(handle);
  }

  closeFiles(): void {
    for (const handle of this.files.keys()) this.close(handle);
  }
}

function setStatus({ view }: Heap, at: number, status: Status): void {
  view.setUint32(at + STATUS.type, TYPES[status.type], true);
  view.setBigUint64(at + STATUS.size, BigInt(status.size), true);
  view.setBigUint64(at + STATUS.device, status.device, true);
  view.setBigUint64(at + STATUS.inode, status.inode, true);
}

function readingImports(heap: Heap, system: System, handles: Handles): WebAssembly.ModuleImports {
  function read(handle: number, into: Uint8Array): number {
    if (handle === STANDARD_INPUT) return system.read(into);
    const open = handles.get(handles.files, handle);
    const size = open.file.read(into, open.position);
    open.position += size;
    return size;
  }

  return {
    js_open: withErrno((path: number, handle: number, status: number) => {
      const file = system.files.open(heap.text(path));
      heap.setNumber(handle, handles.add(handles.files, { file, position: 0 }));
      setStatus(heap, status, file.status);
    }),
    js_read: withErrno((handle: number, bytes: number, wanted: number, size: number) => {
      heap.setNumber(size, read(handle, heap.bytes(bytes, wanted)));
    }),
    js_seek: withErrno((handle: number, position: number) => {
      handles.get(handles.files, handle).position = position;
    }),
    js_list: withErrno((path: number, handle: number) => {
      heap.setNumber(handle, handles.add(handles.listings, system.files.list(heap.text(path))));
    }),
    js_next_entry: withErrno((handle: number, name: number, room: number, type: number) => {
      const entry = handles.get(handles.listings, handle).pop();
      heap.setNumber(type, TYPES[entry?.type ?? 'none']);
      heap.setText(name, room, entry?.name ?? '');
    }),
    js_close: withErrno((handle: number) => handles.close(handle)),
  };
}

function pathImports(heap: Heap, { files }: System): WebAssembly.ModuleImports {
  return {
    js_status: withErrno((path: number, followsLinks: number, status: number) => {
      setStatus(heap, status, files.status(heap.text(path), followsLinks !== 0));
    }),
    js_resolve: withErrno((path: number, resolved: number, room: number) => {
      heap.setText(resolved, room, files.resolve(heap.text(path)));
    }),
    js_count_names: withErrno((path: number, count: number) => {
      heap.setNumber(count, files.countNames?.(heap.text(path)) ?? 1);
    }),
    js_link_text: withErrno((path: number, text: number, room: number) => {
      if (!files.linkText) throw systemError('EINVAL');
      heap.setText(text, room, files.linkText(heap.text(path)));
    }),
    js_write: withErrno((path: number, bytes: number, size: number) => {
      files.write(heap.text(path), heap.bytes(bytes, size));
    }),
    js_update: withErrno((path: number, old: number, oldSize: number, bytes: number, size: number) => {
      files.update(heap.text(path), heap.bytes(old, oldSize), heap.bytes(bytes, size));
    }),
    js_remove: withErrno((path: number) => files.remove(heap.text(path))),
  };
}

function stagingImports(heap: Heap, { files }: System): WebAssembly.ModuleImports {
  function staging(): Staging {
    if (!files.staging) throw systemError('EROFS');
    return files.staging;
  }

  return {
    js_check_writable: withErrno((path: number) => staging().checkWritable(heap.text(path))),
    js_create: withErrno((path: number, like: number, bytes: number, size: number) => {
      staging().create(heap.text(path), heap.bytes(bytes, size), like === 0 ? undefined : heap.text(like));
    }),
    js_link: withErrno((path: number, newPath: number) => staging().link(heap.text(path), heap.text(newPath))),
    js_rename: withErrno((path: number, newPath: number) => staging().rename(heap.text(path), heap.text(newPath))),
    js_make_folder: withErrno((path: number) => staging().makeFolder(heap.text(path))),
    js_remove_folder: withErrno((path: number) => staging().removeFolder(heap.text(path))),
    js_sync: withErrno((path: number) => staging().sync(heap.text(path))),
    js_lock: withErrno((folder: number) => staging().lock(heap.text(folder))),
    js_unlock: () => staging().unlock(),
  };
}

export function systemImports(heap: Heap, system: System, handles: Handles): WebAssembly.ModuleImports {
  return {
    ...readingImports(heap, system, handles),
    ...pathImports(heap, system),
    ...stagingImports(heap, system),
    js_is_windows: () => system.isWindows,
    js_is_terminal: (stream: Stream) => system.isTerminal(stream),
    js_terminal_width: () => system.terminalWidth?.() ?? 0,
    js_expand_wildcards: (path: number, paths: number, room: number) => {
      const found = packTexts(system.expandWildcards(heap.text(path)));
      if (found.length <= room) heap.bytes(paths).set(found);
      return found.length;
    },
  };
}
