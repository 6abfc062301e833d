package dev.fanfold.engine.collect;

import dev.fanfold.engine.format.MalformedTokenException;
import dev.fanfold.engine.format.text.Utf8;

import dev.fanfold.api.Rewrite;
import dev.fanfold.api.stage.Sink;
import dev.fanfold.api.stage.Slice;
import dev.fanfold.api.stage.Source;
import dev.fanfold.api.stage.VarLong;
import dev.fanfold.engine.format.TextSink;
import dev.fanfold.engine.format.text.Bytes;
import dev.fanfold.engine.run.Framing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntPredicate;

/**
 * Counts a job's tokens. The scan knows only ASCII separators. The costly rules (checking UTF-8, other separators,
 * and the job's rewrite) run once per distinct raw token, when the table is drained.
 */
public final class Tally implements TextSink, Stock {
  /** Text is scanned in strides of this many 64-byte words, which cannot overfill a batch. */
  private static final int STRIDE = KeyCounts.BATCH / 32 - 1;

  private static final int REST_TOKENS = 2_000_000;

  private final WideSeparators wide;
  private final Rewrite rewrite;
  private final Sink out;

  private final KeyCounts table;
  private final Separators inLines;
  private final Separators inValues;
  private final boolean[] ascii = new boolean[128];
  private final long[] marks = new long[STRIDE];
  private final int[] edges = new int[2 * KeyCounts.BATCH + 16];
  private final Keys keys = new Keys();
  private final KeyTable.Entries rules = this::apply;
  private int resting;

  /** Tokens may repeat only at long range, so in the end the table is let grow. */
  private int rests = 8;

  /** Emits each key with its count to {@code out}, perhaps more than once. */
  public Tally(Source.ByToken tokens, long budget, Sink out) {
    IntPredicate separator = tokens.separator();
    this.wide = new WideSeparators(separator);
    this.rewrite = tokens.rewrite();
    this.out = out;
    this.table = new KeyCounts(budget);
    for (int c = 0; c < ascii.length; c++) {
      ascii[c] = c == '\n' || c == '\r' || separator.test(c);
    }
    this.inLines = Separators.forLines(c -> ascii[c]);
    this.inValues = Separators.forValues(separator);
  }

  @Override
  public boolean separates(byte b) {
    return b >= 0 && ascii[b];
  }

  @Override
  public int lastCut(byte[] text, int from, int to) {
    for (int at = to - 1; at >= from; at--) {
      int end = text[at] >= 0 ? (ascii[text[at]] ? at + 1 : -1) : wide.end(text, at, to);
      if (end >= 0) {
        return end;
      }
    }
    return from;
  }

  @Override
  public void lines(byte[] text, int from, int to) throws IOException {
    scan(inLines, text, from, to);
  }

  @Override
  public void values(byte[] text, int from, int to) throws IOException {
    scan(inValues, text, from, to);
  }

  @Override
  public long bytes() {
    return table.bytes();
  }

  @Override
  public void flush() throws IOException {
    table.drain(rules);
  }

  private void scan(Separators separators, byte[] text, int from, int to) throws IOException {
    int found = 0;
    // The byte at `to` is scanned too, as a separator that ends the last token.
    for (int at = from; at <= to; at += 64 * STRIDE) {
      int words = Math.min(STRIDE, (to - at) / 64 + 1);
      separators.mark(text, at, marks, words);
      if (to - at < 64 * STRIDE) {
        marks[words - 1] |= -1L << ((to - at) % 64);
      }
      found = findEdges(at, words, found);
      count(text, found / 2);
      // A token that has begun and not ended stays for the next stride.
      edges[0] = edges[found & ~1];
      found &= 1;
    }
  }

  /** Where tokens do not repeat, the table only delays the sort, so it is left out for a while. */
  private void count(byte[] text, int tokens) throws IOException {
    if (rests > 0 && table.futile()) {
      flush();
      rests--;
      resting = REST_TOKENS;
    }
    if (resting > 0) {
      resting -= tokens;
      for (int i = 0; i < tokens; i++) {
        apply(text, edges[2 * i], edges[2 * i + 1], 1);
      }
      return;
    }
    table.count(text, edges, tokens, rules);
    if (table.full()) {
      flush();
    }
  }

  /** Appends to {@link #edges} each place where the marks change: a start, an end, and so on. */
  private int findEdges(int start, int words, int known) {
    int found = known;
    long previous = 1L - known;
    for (int i = 0; i < words; i++) {
      long mark = marks[i];
      long changes = mark ^ (mark << 1 | previous);
      previous = mark >>> 63;
      int base = start + 64 * i;
      int end = found + Long.bitCount(changes);
      // Eight at a time, writing past the end, since a loop of the exact length mispredicts.
      for (int at = found; at < end; at += 8) {
        for (int j = 0; j < 8; j++) {
          edges[at + j] = base + Long.numberOfTrailingZeros(changes);
          changes &= changes - 1;
        }
      }
      found = end;
    }
    return found;
  }

  /** Cuts a raw token at the separators beyond ASCII, and rewrites each piece. */
  private void apply(byte[] text, int from, int to, long count) throws IOException {
    keys.weigh(count);
    try {
      int start = from;
      if (!Bytes.isAscii(text, from, to)) {
        if (!Utf8.isValid(text, from, to)) {
          throw new MalformedTokenException();
        }
        for (int at = wide.next(text, from, to); at < to; at = wide.next(text, start, to)) {
          rewrite(text, start, at);
          start = wide.end(text, at, to);
        }
      }
      rewrite(text, start, to);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void rewrite(byte[] text, int from, int to) {
    if (from < to) {
      rewrite.rewrite(text, from, to, keys);
    }
  }

  private final class Keys implements Rewrite.Keys {
    private final Slice key = new Slice();
    private final Slice value = new Slice();
    private final byte[] encoded = new byte[Framing.SLACK];

    void weigh(long count) {

      value.set(encoded, 0, VarLong.write(count, encoded, 0));
    }

    @Override
    public void add(byte[] bytes, int from, int to) {

      try {
        out.emit(key.set(bytes, from, to - from), value);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
