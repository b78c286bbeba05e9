// Something that holds memory in the module.

export class Owner<C extends { free(): void }> {
  #core: C | undefined;

  constructor(core: C) {
    this.#core = core;
  }

  protected get core(): C {
    if (!this.#core) throw new Error("this table or field has been freed; make it again");
    return this.#core;
  }

  /** Gives its memory back now, which the collector would do some time later. What was made from it stays usable. */
  free(): void {
    this.#core?.free();
    this.#core = undefined;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
