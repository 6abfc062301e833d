package dev.fanfold.engine.collect;

import dev.fanfold.api.stage.Sink;
import dev.fanfold.api.stage.Slice;
import dev.fanfold.api.stage.VarLong;
import dev.fanfold.engine.run.Framing;
import java.io.IOException;
import java.util.function.LongBinaryOperator;

/** The in-mapper combiner for long values: folds pairs in a table before they are sorted. */
public final class FoldTable implements Sink, Stock {
  private final Sink out;
  private final KeyTable table;
  private final byte[] text = new byte[KeyTable.MOST_KEY_BYTES + Framing.SLACK];

  public FoldTable(LongBinaryOperator operator, long budget, Sink out) {
    this.out = out;
    this.table = new KeyTable(operator, budget);
  }

  @Override
  public void emit(Slice key, Slice value) throws IOException {
    if (key.length() > KeyTable.MOST_KEY_BYTES) {
      out.emit(key, value);
      return;
    }
    table.add(text, 0, Framing.copy(key, text, 0), VarLong.read(value.array(), value.offset()));
    if (table.full()) {
      flush();
    }
  }

  @Override
  public long bytes() {
    return table.bytes();
  }

  @Override
  public void flush() throws IOException {
    byte[] encoded = new byte[Framing.SLACK];
    Slice key = new Slice();
    Slice value = new Slice();
    table.drain(
        (bytes, from, to, total) ->
            out.emit(
                key.set(bytes, from, to - from),
                value.set(encoded, 0, VarLong.write(total, encoded, 0))));
  }
}
