package dev.fanfold.engine.collect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Finds the bytes that end tokens: the ASCII ones, and {@link TextSink#END}. Each loop does the
 * same to every long of an array, which the JIT compiler turns into vector instructions.
 */
final class Separators {
  private static final long ONES = 0x0101010101010101L;
  private static final long TOPS = ONES << 7;

  /**
   * Up to two ranges of ASCII bytes. Adding one of these numbers to seven bits carries into the
   * eighth where the byte has reached one edge, so a byte is in a range if an odd number carry.
   */
  private record Ranges(long a, long b, long c, long d) {
    static Ranges of(List<Integer> edges) {
      long[] carry = new long[4];
      for (int i = 0; i < edges.size(); i++) {
        carry[i] = (0x80 - edges.get(i)) * ONES;
      }
      return new Ranges(carry[0], carry[1], carry[2], carry[3]);
    }
  }

  private final List<Ranges> passes = new ArrayList<>();

  /** {@link #TOPS} if END is a separator too, or else zero. */
  private final long ends;

  /** The text, eight bytes to a long, with the first in the lowest bits. */
  private final long[] words;

  /** The top bit of each separator among the words. */
  private final long[] tops;

  private Separators(IntPredicate separates, long ends, int mostMarks) {
    this.ends = ends;
    this.words = new long[8 * mostMarks];
    this.tops = new long[8 * mostMarks];
    List<Integer> edges = new ArrayList<>();
    for (int c = 0; c <= 0x80; c++) {
      if ((c < 0x80 && separates.test(c)) != (edges.size() % 2 == 1)) {
        edges.add(c);
      }
    }
    for (int i = 0; i == 0 || i < edges.size(); i += 4) {
      passes.add(Ranges.of(edges.subList(i, Math.min(edges.size(), i + 4))));
    }
  }

  static Separators forLines(IntPredicate separates, int mostMarks) {
    return new Separators(separates, 0, mostMarks);
  }

  static Separators forValues(IntPredicate separates, int mostMarks) {
    return new Separators(separates, TOPS, mostMarks);
  }

  /** Sets bit j of {@code marks[i]} if {@code text[from + 64i + j]} is a separator. */
  void mark(byte[] text, int from, long[] marks, int count) {
    ByteBuffer.wrap(text, from, 64 * count)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words, 0, 8 * count);
    markEnds(8 * count);
    for (int i = 0; i < passes.size(); i++) {
      markRanges(passes.get(i), 8 * count);
    }
    interleave(marks, count);
    transpose(marks, count);
  }

  private void markEnds(int count) {
    for (int i = 0; i < count; i++) {
      tops[i] = ((words[i] & ~TOPS) + ONES) & words[i] & ends;
    }
  }

  private void markRanges(Ranges ranges, int count) {
    long a = ranges.a;
    long b = ranges.b;
    long c = ranges.c;
    long d = ranges.d;
    for (int i = 0; i < count; i++) {
      long low = words[i] & ~TOPS;
      tops[i] |= ((low + a) ^ (low + b) ^ (low + c) ^ (low + d)) & ~words[i] & TOPS;
    }
  }

  /** Puts the top bit of byte j of word k in bit k of byte j. */
  private void interleave(long[] marks, int count) {
    for (int i = 0; i < count; i++) {
      long bits = 0;
      for (int k = 0; k < 8; k++) {
        bits = bits >>> 1 | tops[8 * i + k];
      }
      marks[i] = bits;
    }
  }

  /** Mirrors each mark, as a square of 8 by 8 bits, by swapping ever larger corners. */
  private static void transpose(long[] marks, int count) {
    for (int i = 0; i < count; i++) {
      long ones = swap(marks[i], 0x00AA00AA00AA00AAL, 7);
      long twos = swap(ones, 0x0000CCCC0000CCCCL, 14);
      marks[i] = swap(twos, 0x00000000F0F0F0F0L, 28);
    }
  }

  private static long swap(long bits, long lower, int distance) {
    long differing = (bits ^ bits >>> distance) & lower;
    return bits ^ differing ^ differing << distance;
  }
}
