import { LoadingManager } from 'three';

/** A path's names from the last to the first, in one spelling. */
const namesOf = (path) => path.normalize().toLowerCase().split(/[/\\]/).reverse();

function decoded(url) {
  try {
    return decodeURIComponent(url);
  } catch {
    return url; // Exporters also write a bare '%'.
  }
}

/** The files that were dropped together. Whatever a model names is found here, never fetched. */
export class Drop {
  /** The names of the files that were asked for, and are absent or unreadable. */
  missing = new Set();
  manager = new LoadingManager().setURLModifier((url) => this.#addressOf(url));
  #names = new Map();
  #files;
  #onProgress;

  /** A file from a folder has a `path`. */
  constructor(files, onProgress) {
    this.#files = files.map((file) => ({ file, names: namesOf(file.path ?? file.name) }));
    this.#files.sort((a, b) => a.names.length - b.names.length);
    this.#onProgress = onProgress;
    this.manager.onError = (address) => {
      if (this.#names.has(address)) this.missing.add(this.#names.get(address));
    };
  }

  /** The file whose path ends most like `url`. Models often name folders of their author's disk. */
  find(url) {
    let best = { length: 0, file: null };
    for (const wanted of [namesOf(decoded(url)), namesOf(url)]) {
      for (const { file, names } of this.#files) {
        let length = 0;
        while (length < names.length && names[length] === wanted[length]) length++;
        if (length > best.length) best = { length, file };
      }
    }
    if (!best.file) this.missing.add(decoded(url).split(/[/\\]/).pop());
    return best.file;
  }

  /** `as` is 'Text' or 'ArrayBuffer'. */
  read(file, as) {
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      const show = ({ loaded }) => this.#onProgress(`Reading ${file.name}`, loaded / file.size);
      reader.onloadstart = reader.onprogress = show;
      reader.onload = () => resolve(reader.result);
      reader.onerror = () => reject(reader.error);
      reader[`readAs${as}`](file);
    });
  }

  dispose() {
    for (const address of this.#names.keys()) URL.revokeObjectURL(address);
  }

  #addressOf(url) {
    if (/^(data|blob):/i.test(url)) return url;
    const file = this.find(url);
    if (!file) return 'data:,';
    const address = URL.createObjectURL(file);
    this.#names.set(address, file.name);
    return address;
  }
}
