// A value that lives outside the components, which draw themselves again when it changes.

import { useLayoutEffect, useState } from "preact/hooks";

export class Observed {
  #listeners = new Set();

  constructor(value) {
    this.value = value;
  }

  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener({});
  }

  use() {
    const [, redraw] = useState({});
    useLayoutEffect(() => {
      this.#listeners.add(redraw);
      return () => this.#listeners.delete(redraw);
    }, []);
    return this.value;
  }
}
