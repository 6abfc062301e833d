package dev.fanfold.engine.collect;

import dev.fanfold.engine.run.Framing;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongBinaryOperator;

/**
 * Folds the long values of byte keys, and allocates nothing per key.
 *
 * <p>In one large hash table, nearly every look-up would wait for main memory. So a new entry is
 * only appended to one of many bins, by its hash. When enough wait there, they are folded into the
 * bin's distinct entries, which fit the processor's cache, through an index made for the occasion.
 */
final class KeyTable {
  /** The longest key, which leaves little of a page unused. */
  static final int MOST_KEY_BYTES = 2000;

  private static final int BIN_BITS = 8;

  /** Takes a table's entries. */
  @FunctionalInterface
  interface Entries {
    /** The key is {@code bytes[from, to)}, and the array has {@link Framing#SLACK}. */
    void accept(byte[] bytes, int from, int to, long value) throws IOException;
  }

  private final LongBinaryOperator operator;
  private final long budget;
  private final long seed = ThreadLocalRandom.current().nextLong();
  private final Slabs slabs = new Slabs();

  /**
   * Those of short keys, then those of long keys; apart, neither mispredicts the other's branch.
   */
  private final Bin[] bins = new Bin[2 << BIN_BITS];

  private final Slabs.Page[] open = new Slabs.Page[bins.length];

  private final byte[] unpacked = new byte[MOST_KEY_BYTES + Framing.SLACK];

  /** The addresses of one bin's folded entries, by open addressing. */
  private int[] index = {};

  private int indexShift;
  private int indexMask;
  private long closedPages;
  private long keys;
  private long repeats;

  @SuppressWarnings("unused") // Keeps the compiler from dropping loads that only warm the cache.
  private long touched;

  KeyTable(LongBinaryOperator operator, long budget) {
    this.operator = operator;
    this.budget = Math.min(budget, Slabs.MOST_BYTES);
    for (int i = 0; i < bins.length; i++) {
      bins[i] = new Bin();
    }
    Arrays.fill(open, Slabs.none());
  }

  /** The distinct keys among the entries that have been folded so far. */
  long keys() {
    return keys;
  }

  /** The other entries that have been folded so far. */
  long repeats() {
    return repeats;
  }

  /** About what the entries take. */
  long bytes() {
    return closedPages * Slabs.PAGE * Long.BYTES;
  }

  /** Whether it is time to {@link #drain}. */
  boolean full() {
    return bytes() > budget;
  }

  /**
   * Adds one for each of {@code count} short keys, whose heads are at {@code packed[chosen[i]]}.
   */
  void addOnes(long[] packed, int[] chosen, int count) {
    for (int i = appendOnes(packed, chosen, 0, count);
        i < count;
        i = appendOnes(packed, chosen, i + 1, count)) {
      add(packed[chosen[i]], packed[chosen[i] + 1], 1);
    }
  }

  /** Stops at a key whose page is full. With no call in it, the loop keeps to registers. */
  private int appendOnes(long[] packed, int[] chosen, int from, int to) {
    for (int i = from; i < to; i++) {
      long head = packed[chosen[i]];
      long tail = packed[chosen[i] + 1];
      Slabs.Page page = open[bin(head, tail)];
      if (!page.hasRoom(Bin.ENTRY)) {
        return i;
      }
      page.append(head, tail, 1, Bin.ENTRY);
    }
    return to;
  }

  /** Adds a short key. */
  void add(long head, long tail, long value) {
    pageFor(bin(head, tail), Bin.ENTRY).append(head, tail, value, Bin.ENTRY);
  }

  /** Adds a key of up to {@link #MOST_KEY_BYTES}, in an array that has {@link Framing#SLACK}. */
  void add(byte[] text, int from, int to, long value) {
    if (to - from < Packed.LONG_KEY) {
      int shape = Packed.shape(to - from);
      add(Packed.head(text, from, shape), Packed.tail(text, from, shape), value);
      return;
    }
    long head = Packed.hash(text, from, to, seed);
    long tail = Packed.LONG_TAG | (to - from);
    int size = Packed.bodySize(tail);
    Slabs.Page page = pageFor(bin(head, tail) + (1 << BIN_BITS), Bin.ENTRY + size);
    page.append(head, tail, value, Bin.ENTRY + size);
    Packed.packBody(text, from, to, page.words, page.end - size);
  }

  /** Hands over each key with its folded value, in no order, and empties the table. */
  void drain(Entries out) throws IOException {
    for (int i = bins.length - 1; i >= 0; i--) {
 Bin bin = bins[i];
 if (!bin.waiting.pages.isEmpty()) {
        fold(bin);
      }
      for (Slabs.Page page : bin.folded.pages) {
        drain(page, out);
        slabs.give(page);
      }
      bin.folded.clear();
    }
    Arrays.fill(open, Slabs.none());
    closedPages = 0;
    keys = 0;
    repeats = 0;
  }

  private void drain(Slabs.Page page, Entries out) throws IOException {
    long[] words = page.words;
    for (int at = page.start; at < page.end; at += Bin.size(words[at + 1])) {
      long tail = words[at + 1];
      int length =
          tail < Packed.LONG_TAG
              ? Packed.unpack(words[at], tail, unpacked)
              : Packed.unpackBody(tail, words, at + Bin.ENTRY, unpacked);
      out.accept(unpacked, 0, length, words[at + 2]);
    }
  }

  private Slabs.Page pageFor(int bin, int size) {
    if (!open[bin].hasRoom(size)) {
      open[bin] = turnPage(bins[bin], size);
    }
    return open[bin];
  }

  private int bin(long head, long tail) {
    return (int) (hash(head, tail) >>> -BIN_BITS);
  }

  private Slabs.Page turnPage(Bin bin, int size) {
    int waiting = bin.waiting.pages.size();
    int folded = bin.folded.pages.size();
    closedPages += Math.min(1, waiting);
    if (bin.due()) {
      fold(bin);
      closedPages += bin.folded.pages.size() - folded - waiting;
    }
    return bin.waiting.pageFor(size, slabs);
  }

  private void fold(Bin bin) {
    int longs = 0;
    for (Slabs.Page page : bin.folded.pages) {
      longs += page.end - page.start;
    }
    for (Slabs.Page page : bin.waiting.pages) {
      longs += page.end - page.start;
    }
    clearIndex(longs / Bin.ENTRY);
    for (Slabs.Page page : bin.folded.pages) {
      touch(page);
      addToIndex(page);
    }
    for (Slabs.Page page : bin.waiting.pages) {
      touch(page);
      fold(page, bin.folded);
      slabs.give(page);
    }
    bin.waiting.clear();
  }

  private void clearIndex(int entries) {
    int slots = 4 * Integer.highestOneBit(entries);
    if (index.length < slots) {
      index = new int[slots];
    }
    Arrays.fill(index, 0, slots, 0);
    indexMask = slots - 1;
    indexShift = Long.SIZE - BIN_BITS - Integer.numberOfTrailingZeros(slots);
  }

  /** Loads a page's cache lines in a loop so tight that the misses overlap. */
  private void touch(Slabs.Page page) {
    long sum = 0;
    for (int at = page.start; at < page.end; at += 8) {
      sum += page.words[at];
    }
    touched = sum;
  }

  private void addToIndex(Slabs.Page page) {
    long[] words = page.words;
    for (int at = page.start; at < page.end; at += Bin.size(words[at + 1])) {
      int slot = slot(words[at], words[at + 1]);
      while (index[slot] != 0) {
        slot = (slot + 1) & indexMask;
      }
      index[slot] = page.address(at);
    }
  }

  private void fold(Slabs.Page page, Bin.Chain folded) {
    long[] words = page.words;
    for (int at = page.start; at < page.end; at += Bin.size(words[at + 1])) {
      fold(words, at, folded);
    }
  }

  private void fold(long[] words, int at, Bin.Chain folded) {
    long head = words[at];
    long tail = words[at + 1];
    int slot = slot(head, tail);
    for (int address = index[slot]; address != 0; address = index[slot]) {
      long[] known = slabs.words(address);
      int there = Slabs.index(address);
      if (known[there] == head
          && known[there + 1] == tail
          && (tail < Packed.LONG_TAG || sameBody(words, at, known, there))) {
        known[there + 2] = operator.applyAsLong(known[there + 2], words[at + 2]);
        repeats++;
        return;
      }
      slot = (slot + 1) & indexMask;
    }
    int size = Bin.size(tail);
    Slabs.Page page = folded.pageFor(size, slabs);
    System.arraycopy(words, at, page.words, page.end, size);
    index[slot] = page.address(page.end);
    page.end += size;
    keys++;
  }

  private static boolean sameBody(long[] words, int at, long[] others, int other) {
    long difference = 0;
    int i = Bin.size(words[at + 1]);
    do {
      i -= 2;
      difference |=
          (words[at + i] ^ others[other + i]) | (words[at + i + 1] ^ others[other + i + 1]);
    } while (i > Bin.ENTRY);
    return difference == 0;
  }

  /** The top bits choose the bin, and the next ones the slot. */
  private long hash(long head, long tail) {
    return Packed.mix(head ^ seed, tail);
  }

  private int slot(long head, long tail) {
    return (int) (hash(head, tail) >>> indexShift) & indexMask;
  }
}
