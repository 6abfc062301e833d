package dev.fanfold.engine.collect;

import java.util.Arrays;

/**
 * Keys on their way into a {@link KeyTable}. Each step is a loop of its own over the whole batch,
 * with no branch on the data. Key i is named by the number 2i, which is its place in both {@link
 * #edges} and {@link #packed}.
 */
final class KeyBatch {
  /** The most keys in a batch. */
  static final int SIZE = 2048;

  /** Each key's start and end in the text. A scan may write a little past them. */
  final int[] edges = new int[2 * SIZE + 16];

  /** Each key's {@linkplain Packed head and tail}. */
  final long[] packed = new long[2 * SIZE];

  /** The value of key i, which is one unless it has been set. */
  final long[] values = new long[SIZE];

  /** The keys that the table is to add. */
  final int[] chosen = new int[SIZE];

  final int[] longKeys = new int[SIZE];

  KeyBatch() {
    Arrays.fill(values, 1);
  }

  /** Packs the first keys, from a text that has {@link Framing#SLACK}. */
  void pack(byte[] text, int keys) {
    for (int key = 0; key < 2 * keys; key += 2) {
      int start = edges[key];
      int shape = Packed.shape(edges[key + 1] - start);
      packed[key] = Packed.head(text, start, shape);
      packed[key + 1] = Packed.tail(text, start, shape);
    }
  }

  void chooseAll(int keys) {
    for (int i = 0; i < keys; i++) {
      chosen[i] = 2 * i;
    }
  }

  /** Moves the long keys from {@link #chosen} to {@link #longKeys}, and returns their number. */
  int setLongKeysApart(int count) {
    int longs = 0;
    for (int i = 0; i < count; i++) {
      int key = chosen[i];
      chosen[i - longs] = key;
      longKeys[longs] = key;
      longs += (int) ((Packed.LONG_TAG - 1 - packed[key + 1]) >>> 63);
    }
    return longs;
  }
}
