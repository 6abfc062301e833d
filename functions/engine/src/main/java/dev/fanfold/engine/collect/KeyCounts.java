package dev.fanfold.engine.collect;

import java.io.IOException;

/**
 * Counts keys in a {@link KeyTable}, behind a small cache of the common short ones. Each step is a
 * loop of its own over a batch, with no branch on the data.
 */
final class KeyCounts {
  /** The most keys in a batch. */
  static final int BATCH = 2048;

  private static final int CACHE_BITS = 15;

  /** One miss in so many tries to enter the cache, so common keys try often. */
  private static final int ADMISSION = 24;

  /** Enough keys to tell whether they repeat. */
  private static final int TRIAL_KEYS = 150_000;

  /** The head and tail of each entry's {@linkplain Packed key}. */
  private final long[] cached = new long[2 << CACHE_BITS];

  private final long[] counts = new long[1 << CACHE_BITS];

  /** Each entry's count when another key last tried to take its place. */
  private final int[] challenged = new int[1 << CACHE_BITS];

  /** The batch's heads and tails. Key i is at 2i, as it is among the edges. */
  private final long[] packed = new long[2 * BATCH];

  private final int[] missed = new int[BATCH + 1];
  private final int[] longKeys = new int[BATCH + 1];
  private final KeyTable table;
  private long hits;

  KeyCounts(long budget) {
    this.table = new KeyTable(Long::sum, budget);
  }

  long bytes() {
    return table.bytes();
  }

  /** Whether many keys have been counted, and hardly any of them twice. */
  boolean futile() {
    return table.keys() >= TRIAL_KEYS && hits + table.repeats() < table.keys() / 256;
  }

  /** Whether it is time to {@link #drain}. */
  boolean full() {
    return table.full();
  }

  /**
   * Adds one for each of a batch of keys, where key i is {@code text[edges[2i], edges[2i + 1])}.
   * Keys too long for the table go to {@code past} at once.
   */
  void count(byte[] text, int[] edges, int keys, KeyTable.Entries past) throws IOException {
    pack(text, edges, keys);
    int misses = countCached(keys);
    hits += keys - misses;
    int longs = setLongKeysApart(misses);
    table.addOnes(packed, missed, misses - longs);
    admitSome(misses - longs);
    for (int i = 0; i < longs; i++) {
      int from = edges[longKeys[i]];
      int to = edges[longKeys[i] + 1];
      if (to - from <= KeyTable.MOST_KEY_BYTES) {
        table.add(text, from, to, 1);
      } else {
        past.accept(text, from, to, 1);
      }
    }
  }

  void drain(KeyTable.Entries out) throws IOException {
    for (int entry = 0; entry < counts.length; entry++) {
      if (counts[entry] > 0) {
        evict(entry);
      }
    }
    table.drain(out);
    hits = 0;
  }

  private void pack(byte[] text, int[] edges, int keys) {
    for (int key = 0; key < 2 * keys; key += 2) {
      int start = edges[key];
      int shape = Packed.shape(edges[key + 1] - start);
      packed[key] = Packed.head(text, start, shape);
      packed[key + 1] = Packed.tail(text, start, shape);
    }
  }

  /** Lists the keys that are not cached in {@link #missed}, and returns their number. */
  private int countCached(int keys) {
    long[] entries = cached;
    int misses = 0;
    for (int key = 0; key < 2 * keys; key += 2) {
      long head = packed[key];
      long tail = packed[key + 1];
      int entry = entry(head, tail);
      long difference = (entries[2 * entry] ^ head) | (entries[2 * entry + 1] ^ tail);
      int hit = Long.numberOfLeadingZeros(difference) >>> 6;
      counts[entry] += hit;
      missed[misses] = key;
      misses += hit ^ 1;
    }
    return misses;
  }

  /** Moves the long keys from {@link #missed} to {@link #longKeys}, and returns their number. */
  private int setLongKeysApart(int misses) {
    int longs = 0;
    for (int i = 0; i < misses; i++) {
      int key = missed[i];
      missed[i - longs] = key;
      longKeys[longs] = key;
      longs += (int) ((Packed.LONG_TAG - 1 - packed[key + 1]) >>> 63);
    }
    return longs;
  }

  /** A key takes the place of one that has not been counted since the last try. */
  private void admitSome(int misses) {
    for (int i = 0; i < misses; i += ADMISSION) {
      long head = packed[missed[i]];
      long tail = packed[missed[i] + 1];
      int entry = entry(head, tail);
      if (challenged[entry] == (int) counts[entry]) {
        evict(entry);
        cached[2 * entry] = head;
        cached[2 * entry + 1] = tail;
      }
      challenged[entry] = (int) counts[entry];
    }
  }

  private void evict(int entry) {
    if (counts[entry] > 0) {
      table.add(cached[2 * entry], cached[2 * entry + 1], counts[entry]);
      counts[entry] = 0;
    }
  }

  /** A weak hash will do, since a collision costs only a miss. */
  private static int entry(long head, long tail) {
    return (int) (((head + tail) * 0x9E3779B97F4A7C15L) >>> -CACHE_BITS);
  }
}
