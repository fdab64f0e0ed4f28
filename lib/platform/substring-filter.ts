// A Bloom filter of short substrings. It can say that no text given to it contains a word, and never that one does.

/** How many bits a substring of 1 to 6 characters sets. Long ones are many, and a long word has many to be told by. */
const BITS_BY_LENGTH = [1, 3, 3, 2, 0, 1];

/** 256 KB. Texts that fill it, such as a flood of random bytes, leave a filter that rules out nothing. */
const MOST_CELLS = 2 ** 16;
const ROOM_PER_BIT = 3;

export type Filter = Uint32Array;

/** Each field has bits of its own, so that a search of one learns nothing of another, not even by its speed. */
function eachBit(word: string, field: number, visit: (bit: number) => void): void {
  for (let start = 0; start < word.length; start++) {
    let hash = 0x811c9dc5 + field * 0x10000;
    for (let extra = 0; extra < BITS_BY_LENGTH.length && start + extra < word.length; extra++) {
      hash = Math.imul(hash ^ word.charCodeAt(start + extra), 0x9e3779b1);
      hash ^= hash >>> 15;
      for (let bit = hash, left = BITS_BY_LENGTH[extra] as number; left > 0; left--) {
        bit = Math.imul(bit + left, 0x85ebca6b);
        visit(bit >>> 11);
      }
    }
  }
}

const cellOf = (filter: Filter, bit: number) => (bit >>> 5) & (filter.length - 1);
const has = (filter: Filter, bit: number) => ((filter[cellOf(filter, bit)] as number) & (1 << bit)) !== 0;

export class FilterBuilder {
  private readonly cells = new Uint32Array(MOST_CELLS);
  private readonly seenWords: Set<string>[] = [];
  private bitsSet = 0;

  private readonly set = (bit: number) => {
    if (has(this.cells, bit)) return;
    (this.cells[cellOf(this.cells, bit)] as number) |= 1 << bit;
    this.bitsSet += 1;
  };

  add(text: string, field: number): void {
    this.seenWords[field] ??= new Set();
    const seen = this.seenWords[field];
    for (const word of text.split(/\s+/)) {
      if (seen.has(word)) continue;
      seen.add(word);
      eachBit(word, field, this.set);
    }
  }

  /** Folded over on itself until it is no larger than what it holds needs. */
  finish(): Filter {
    const needed = 2 ** Math.ceil(Math.log2(1 + (this.bitsSet * ROOM_PER_BIT) / 32));
    const filter = new Uint32Array(Math.min(needed, MOST_CELLS));
    for (let at = 0; at < MOST_CELLS; at++) (filter[at % filter.length] as number) |= this.cells[at] as number;
    return filter;
  }
}

/** A test of whether a filter's field may contain `word`, which has no white space. */
export function mayContain(word: string, field: number): (filter: Filter) => boolean {
  const bits: number[] = [];
  eachBit(word, field, (bit) => bits.push(bit));
  return (filter) => bits.every((bit) => has(filter, bit));
}
