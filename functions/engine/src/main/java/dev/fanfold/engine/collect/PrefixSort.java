package dev.fanfold.engine.collect;

import java.util.Arrays;

/**
 * A stable radix sort of unsigned longs that each carry an int, most significant digit first. Each
 * digit begins at the highest bit in which its range still differs, so shared bytes cost nothing.
 * Text uses few of a digit's values, so digits are wide, and only the buckets in use are visited.
 */
final class PrefixSort {
  private static final int FEW = 16;
  private static final int NARROW = 12;
  private static final int WIDE = 16;

  /** Keys that one call goes through; short loops are compiled sooner than long ones. */
  private static final int STRETCH = 512;

  /** For each digit, a count and then a position. All are zero between passes. */
  private int[] buckets = new int[1 << NARROW];

  /** A bit for each bucket that is in use. */
  private final long[] used = new long[(1 << WIDE) / Long.SIZE];

  /** The digits in use, in order. */
  private int[] digits = new int[1 << NARROW];

  /** A stack of the ranges that are still to be sorted: each a start and an end. */
  private int[] ranges = new int[64];

  private int stacked;
  private long[] keys = {};
  private int[] values = {};
  private long[] spareKeys = {};
  private int[] spareValues = {};
  private int shift;
  private int mask;

  void sort(long[] keys, int[] values, int from, int to) {
    this.keys = keys;
    this.values = values;
    if (to - from <= FEW) {
      insert(from, to);
      return;
    }
    if (spareKeys.length < to - from) {
      spareKeys = new long[to - from];
      spareValues = new int[to - from];
    }
    divide(from, to);
    while (stacked > 0) {
      stacked -= 2;
      divide(ranges[stacked], ranges[stacked + 1]);
    }
  }

  /** Sorts a range by one digit. Small buckets are finished, and large ones stacked. */
  private void divide(int from, int to) {
    long differing = 0;
    for (int at = from; at < to; at += STRETCH) {
      differing |= differingBits(keys[from], at, Math.min(to, at + STRETCH));
    }
    if (differing == 0) {
      return;
    }
    chooseDigit(differing, to - from);
    for (int at = from; at < to; at += STRETCH) {
      count(at, Math.min(to, at + STRETCH));
    }
    int inUse = placeBuckets();
    for (int at = from; at < to; at += STRETCH) {
      distribute(at, Math.min(to, at + STRETCH));
    }
    System.arraycopy(spareKeys, 0, keys, from, to - from);
    System.arraycopy(spareValues, 0, values, from, to - from);
    finishBuckets(from, inUse);
  }

  private long differingBits(long first, int from, int to) {
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= keys[i] ^ first;
    }
    return differing;
  }

  private void chooseDigit(long differing, int size) {
    int bits = size > 1 << 15 ? WIDE : size > 128 ? NARROW : 8;
    shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - bits);
    mask = (1 << bits) - 1;
    if (buckets.length <= mask) {
      buckets = new int[mask + 1];
      digits = new int[mask + 1];
    }
  }

  private void count(int from, int to) {
    for (int i = from; i < to; i++) {
      int digit = (int) (keys[i] >>> shift) & mask;
      buckets[digit]++;
      used[digit >>> 6] |= 1L << digit;
    }
  }

  /** Turns counts into starts, and returns how many buckets are in use. */
  private int placeBuckets() {
    int inUse = 0;
    int start = 0;
    for (int word = 0; word <= mask >>> 6; word++) {
      for (long rest = used[word]; rest != 0; rest &= rest - 1) {
        int digit = 64 * word + Long.numberOfTrailingZeros(rest);
        digits[inUse++] = digit;
        int count = buckets[digit];
        buckets[digit] = start;
        start += count;
      }
      used[word] = 0;
    }
    return inUse;
  }

  /** Turns starts into ends. */
  private void distribute(int from, int to) {
    for (int i = from; i < to; i++) {
      int at = buckets[(int) (keys[i] >>> shift) & mask]++;
      spareKeys[at] = keys[i];
      spareValues[at] = values[i];
    }
  }

  /** One insertion sort does for all the small buckets that lie between two large ones. */
  private void finishBuckets(int from, int inUse) {
    int small = from;
    int start = from;
    for (int i = 0; i < inUse; i++) {
      int end = from + buckets[digits[i]];
      buckets[digits[i]] = 0;
      if (end - start > FEW) {
        insert(small, start);
        stack(start, end);
        small = end;
      }
      start = end;
    }
    insert(small, start);
  }

  private void stack(int from, int to) {
    if (stacked == ranges.length) {
      ranges = Arrays.copyOf(ranges, 2 * stacked);
    }
    ranges[stacked++] = from;
    ranges[stacked++] = to;
  }

  private void insert(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int value = values[i];
      int at = i;
      for (; at > from && keys[at - 1] + Long.MIN_VALUE > key + Long.MIN_VALUE; at--) {
        keys[at] = keys[at - 1];
        values[at] = values[at - 1];
      }
      keys[at] = key;
      values[at] = value;
    }
  }
}
