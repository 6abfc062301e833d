package dev.fanfold.engine.collect;

import dev.fanfold.api.stage.Sink;
import dev.fanfold.api.stage.Slice;
import dev.fanfold.api.stage.VarLong;
import dev.fanfold.engine.run.Framing;
import java.io.IOException;

/** Emits a table's entries as pairs. */
final class LongPairs implements KeyTable.Entries {
  private final Sink out;
  private final Slice key = new Slice();
  private final Slice value = new Slice();
  private final byte[] encoded = new byte[Framing.SLACK];

  LongPairs(Sink out) {
    this.out = out;
  }

  @Override
  public void accept(byte[] bytes, int from, int to, long number) throws IOException {
    out.emit(
        key.set(bytes, from, to - from), value.set(encoded, 0, VarLong.write(number, encoded, 0)));
  }
}
