// How much each old pixel counts in a new one, along one axis.

export interface Filter {
  /** How far from its centre a new pixel draws, in new pixels or, when enlarging, in old ones. */
  reach: number;
  /** The weight, to any scale, of an old pixel that is `distance` from the centre and `span` wide, in those units. */
  weigh(distance: number, span: number): number;
  /** Whether an old pixel counts once its edge is within reach, and not only once its centre is. */
  byEdge: boolean;
}

/** The mean of the area that a new pixel covers. */
export const AREA: Filter = {
  reach: 0.5,
  byEdge: true,
  weigh: (distance, span) => Math.max(0, Math.min(0.5, distance + span / 2) - Math.max(-0.5, distance - span / 2)),
};

/** For enlarging by a whole factor: each old pixel becomes a square. */
export const NEAREST: Filter = { reach: 0.5, byEdge: false, weigh: () => 1 };

export const CATMULL_ROM: Filter = {
  reach: 2,
  byEdge: false,
  weigh: (x) => x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0,
};

export interface Weights {
  /** The most old pixels that a new one draws on. */
  taps: number;
  /** Writes the weights of a new pixel, which add up to `total`. Returns the first old pixel, and their number. */
  write(position: number, total: number, into: Int16Array, at: number): [first: number, count: number];
}

/** For making `to` pixels of `from`. */
export function weightsOf(chosen: Filter, from: number, to: number): Weights {
  const { reach, weigh, byEdge } = from === to ? AREA : chosen;
  const ratio = from / to;
  const unit = Math.max(1, ratio);
  const radius = reach * unit + (byEdge ? 0.5 : 0);
  const taps = Math.min(from, Math.ceil(2 * radius));
  return {
    taps,
    write(position, total, into, at) {
      const centre = (position + 0.5) * ratio - 0.5;
      const first = Math.max(0, Math.floor(centre - radius) + 1);
      const count = Math.min(taps, Math.min(from, Math.ceil(centre + radius)) - first);
      let sum = 0;
      for (let i = 0; i < count; i++) sum += weigh(Math.abs(first + i - centre) / unit, 1 / unit);
      // The running total is what is rounded, so that a flat colour stays exactly as it is.
      for (let i = 0, exact = 0, given = 0; i < count; i++) {
        exact += weigh(Math.abs(first + i - centre) / unit, 1 / unit);
        given += into[at + i] = Math.round(total * exact / sum) - given;
      }
      return [first, count];
    },
  };
}
