/** Stands in for the global in the cached bundles. unbash makes a decoder as it loads, which is slow and seldom used. */
export class TextDecoder {
  #create;
  #decoder;

  constructor(...args) {
    this.#create = () => new globalThis.TextDecoder(...args);
  }

  decode(...args) {
    return (this.#decoder ??= this.#create()).decode(...args);
  }
}
