import { edgesOf, type Names } from "./names.ts";

/** Edges between names, which are numbered from 0, without their direction. */
export class Graph {
  /** For each vertex its first arc, and for each arc the next from the same vertex, or -1. */
  private readonly first: Int32Array;
  private readonly next: number[] = [];
  private readonly targets: number[] = [];

  constructor(names: Names) {
    this.first = new Int32Array(names.size).fill(-1);
    const edges = edgesOf(names);
    if (!edges) return;
    for (let at = edges.end - 1; at >= edges.start; at--) {
      const [one, other] = [edges.slots[0].values[at] - names.base, edges.slots[1].values[at] - names.base];
      if (one < 0 || other < 0) continue;
      this.addArc(one, other);
      this.addArc(other, one);
    }
  }

  forEachNeighbour(vertex: number, visit: (neighbour: number) => void): void {
    for (let arc = this.first[vertex]; arc >= 0; arc = this.next[arc]) visit(this.targets[arc]);
  }

  /** Up to `count` connected vertices: those nearest to `start`, or those along a long path from it. */
  around(start: number, count: number, order: "breadth" | "depth"): Set<number> {
    const found = new Set<number>();
    const waiting = [start];
    for (let head = 0; head < waiting.length && found.size < count; ) {
      const vertex = order === "breadth" ? waiting[head++] : (waiting.pop() as number);
      if (found.has(vertex)) continue;
      found.add(vertex);
      this.forEachNeighbour(vertex, (neighbour) => found.has(neighbour) || waiting.push(neighbour));
    }
    return found;
  }

  private addArc(from: number, to: number): void {
    this.next.push(this.first[from]);
    this.first[from] = this.targets.push(to) - 1;
  }
}
