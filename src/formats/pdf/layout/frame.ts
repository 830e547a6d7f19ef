/** On a page of a PDF `y` goes up, so `top` is the greater. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Turns the page so that text at some angle runs from left to right, with `y` going down. */
export class Frame {
  readonly angle: number;
  readonly #cos: number;
  readonly #sin: number;

  constructor(angle: number) {
    this.angle = angle;
    [this.#cos, this.#sin] = [Math.cos(angle * Math.PI / 180), Math.sin(angle * Math.PI / 180)];
  }

  down(x: number, y: number): number {
    return x * this.#sin - y * this.#cos;
  }

  turned({ left, top, right, bottom }: Box): Box {
    if (this.angle === 0) return { left, right, top: -top, bottom: -bottom };
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const [width, height] = [Math.abs(right - left) / 2, Math.abs(top - bottom) / 2];
    const [cos, sin] = [Math.abs(this.#cos), Math.abs(this.#sin)];
    const [along, down] = [x * this.#cos + y * this.#sin, this.down(x, y)];
    const [length, depth] = [width * cos + height * sin, width * sin + height * cos];
    return { left: along - length, right: along + length, top: down - depth, bottom: down + depth };
  }
}
