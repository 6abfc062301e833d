package dev.fanfold.engine.collect;

import java.io.IOException;

/** Counts keys in a {@link KeyTable}, behind a small cache of the common short ones. */
final class KeyCounts {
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

  private final KeyTable table;
  private long hits;

  KeyCounts(long budget, KeyTable.Entries out) {
    this.table = new KeyTable(Long::sum, budget, out);
  }

  long bytes() {
    return table.bytes();
  }

  /** Whether many keys have been counted, and hardly any of them twice. */
  boolean futile() {
    return table.hardlyRepeat(TRIAL_KEYS, hits);
  }

  /** Adds one for each of a batch's first keys. */
  void count(byte[] text, KeyBatch batch, int keys) throws IOException {
    batch.pack(text, keys);
    int misses = countCached(batch, keys);
    hits += keys - misses;
    admitSome(batch, table.add(text, batch, misses));
    if (table.full()) {
      drain();
    }
  }

  /** Hands over each key with its count. */
  void drain() throws IOException {
    for (int entry = 0; entry < counts.length; entry++) {
      if (counts[entry] > 0) {
        evict(entry);
      }
    }
    table.drain();
    hits = 0;
  }

  /** Chooses the keys that are not cached, and returns their number. Nothing here branches. */
  private int countCached(KeyBatch batch, int keys) {
    int misses = 0;
    for (int key = 0; key < 2 * keys; key += 2) {
      long head = batch.packed[key];
      long tail = batch.packed[key + 1];
      int entry = entry(head, tail);
      long difference = (cached[2 * entry] ^ head) | (cached[2 * entry + 1] ^ tail);
      int hit = Long.numberOfLeadingZeros(difference) >>> 6;
      counts[entry] += hit;
      batch.chosen[misses] = key;
      misses += hit ^ 1;
    }
    return misses;
  }

  /** A key takes the place of one that has not been counted since the last try. */
  private void admitSome(KeyBatch batch, int misses) {
    for (int i = 0; i < misses; i += ADMISSION) {
      long head = batch.packed[batch.chosen[i]];
      long tail = batch.packed[batch.chosen[i] + 1];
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
      table.addShort(cached[2 * entry], cached[2 * entry + 1], counts[entry]);
      counts[entry] = 0;
    }
  }

  /** A weak hash will do, since a collision costs only a miss. */
  private static int entry(long head, long tail) {
    return (int) (((head + tail) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
  }
}
