// What is known of a table, and of its distances.

export interface Info {
  name: string;
  /** `null` for a graph, as are `moves`. */
  piece: string | null;
  /** The piece's offsets and costs. */
  moves: string | null;
  hex: "odd-r" | "even-r" | "odd-q" | "even-q" | null;
  hasHeadings: boolean;
  /** Open squares, or nodes. */
  squares: number;
  components: number;
  /** 0 for a search or a changed table, whose `layout` is `null`. */
  bytes: number;
  layout: "full" | "compact" | null;
  fingerprint: string;
}

/** The figures of `tablewalk stats`. `counts[i]` pairs lie at `distances[i]`. */
export interface Stats<P = number[]> {
  squares: number;
  components: number;
  connected: boolean;
  reachablePairs: number;
  unreachablePairs: number;
  diameter: number;
  radius: number;
  mean: number | null;
  median: number | null;
  total: number;
  wiener: number | null;
  farthestPair: [P, P] | null;
  centre: P | null;
  distances: Float64Array;
  counts: Float64Array;
}
