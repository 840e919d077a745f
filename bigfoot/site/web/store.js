// Keeps the kit's hidden folder in IndexedDB, which unlike Web Locks and service workers needs no HTTPS.
//
// Each piece of Python's work runs inside one read-write transaction: fetch what other tabs wrote,
// work, write what changed. The browser runs such transactions one at a time across all tabs, so the
// transaction is also the lock. docs/site.md describes the records.

const VERSION = 1;
const STORES = ["files", "revisions"];
const OPEN_PATIENCE = 8000; // ms; some browsers that refuse to store never answer

export function openDatabase(name, stores = STORES) {
  return new Promise((resolve) => {
    setTimeout(() => resolve(null), OPEN_PATIENCE);
    const request = indexedDB.open(name, VERSION);
    request.onupgradeneeded = () => stores.forEach((each) => request.result.createObjectStore(each));
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => resolve(null);
  }).catch(() => null);
}

export class Store {
  #known = new Map(); // path -> { stamp, revision } when memory and database last agreed
  #revision;

  constructor(name, database, group, FS, folder) {
    Object.assign(this, { name, database, group, FS, folder });
    FS.mkdirTree(folder);
  }

  // Calls work(changedElsewhere) exactly once. Resolves to whether all that it wrote is on disk.
  async turn(work) {
    let done = false;
    const once = (changed) => {
      if (!done) work(changed);
      done = true;
    };
    // A browser closes the connection when its data is cleared, and Safari when a tab has slept.
    for (let tries = 0; tries < 2 && this.database; tries++) {
      if (await this.#transact(once).catch(() => false)) return true;
      this.database.close();
      this.database = await openDatabase(this.name);
    }
    once(false);
    return false;
  }

  #transact(work) {
    return new Promise((resolve) => {
      const transaction = this.database.transaction(STORES, "readwrite", { durability: "strict" });
      const [files, revisions] = STORES.map((name) => transaction.objectStore(name));
      transaction.onabort = () => resolve(false);
      const finish = (changed) => {
        work(changed);
        try {
          const agree = this.#write(files, revisions);
          transaction.oncomplete = () => {
            agree();
            resolve(true);
          };
        } catch {
          resolve(false); // a full disk usually aborts the transaction later, but may refuse at once
        }
      };
      revisions.get(this.group).onsuccess = ({ target: { result: revision } }) => {
        if (revision === this.#revision) return finish(false);
        const ours = IDBKeyRange.bound([this.group], [this.group, []]);
        files.getAll(ours).onsuccess = ({ target: { result: records } }) => {
          this.#read(records, revision);
          finish(true);
        };
      };
    });
  }

  #read(records, revision) {
    const gone = new Set(this.#known.keys());
    for (const { path, bytes, time, revision } of records) {
      gone.delete(path);
      if (this.#known.get(path)?.revision === revision) continue;
      const whole = `${this.folder}/${path}`;
      this.FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      this.FS.writeFile(whole, bytes);
      this.FS.utime(whole, time, time);
      this.#known.set(path, { stamp: this.#stamp(path), revision });
    }
    for (const path of gone) {
      this.#known.delete(path);
      // With no revision at all the browser's data was cleared, and what we hold is stored anew.
      const whole = `${this.folder}/${path}`;
      if (revision && this.FS.analyzePath(whole).exists) this.FS.unlink(whole);
    }
    this.#revision = revision;
  }

  // Returns what to do once the writes are on disk. Until then the files count as unsaved.
  #write(files, revisions) {
    const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const stamps = new Map(this.#paths("").map((path) => [path, this.#stamp(path)]));
    const changed = [...stamps].filter(([path, stamp]) => this.#known.get(path)?.stamp !== stamp);
    const gone = [...this.#known.keys()].filter((path) => !stamps.has(path));
    if (!changed.length && !gone.length) return () => {};
    for (const [path] of changed) {
      const whole = `${this.folder}/${path}`;
      const [bytes, time] = [this.FS.readFile(whole), +this.FS.stat(whole).mtime];
      files.put({ path, bytes, time, revision }, [this.group, path]);
    }
    for (const path of gone) files.delete([this.group, path]);
    revisions.put(revision, this.group);
    return () => {
      for (const [path, stamp] of changed) this.#known.set(path, { stamp, revision });
      for (const path of gone) this.#known.delete(path);
      this.#revision = revision;
    };
  }

  #paths(under) {
    const names = this.FS.readdir(`${this.folder}/${under}`).filter((name) => !/^\.\.?$/.test(name));
    return names.flatMap((name) => {
      const { mode } = this.FS.stat(`${this.folder}/${under}${name}`);
      return this.FS.isDir(mode) ? this.#paths(`${under}${name}/`) : [under + name];
    });
  }

  #stamp(path) {
    const { ino, mtime, size } = this.FS.stat(`${this.folder}/${path}`);
    return `${ino} ${+mtime} ${size}`;
  }
}
