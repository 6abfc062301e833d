package dev.fanfold.engine.run;

import dev.fanfold.api.stage.Pairs;
import dev.fanfold.api.stage.Sink;
import dev.fanfold.api.stage.Slice;
import java.io.Closeable;
import java.io.IOException;

/** Pairs whose slices are always the same two objects, so only {@link #next} is a virtual call. */
public abstract class Cursor implements Pairs, Closeable {
  private static final int STRETCH = 64;

  protected final Slice key = new Slice();
  protected final Slice value = new Slice();

  @Override
  public final Slice key() {
    return key;
  }

  @Override
  public final Slice value() {
    return value;
  }

  @Override
  public void close() throws IOException {}

  /** Hands every remaining pair to a sink. */
  public static void copy(Pairs from, Sink to) throws IOException {
    while (copyStretch(from, to)) {}
  }

  /**
   * A loop that is entered often gets compiled as any method does; one long loop, late or never.
   */
  private static boolean copyStretch(Pairs from, Sink to) throws IOException {
    for (int i = 0; i < STRETCH; i++) {
      if (!from.next()) {
        return false;
      }
      to.emit(from.key(), from.value());
    }
    return true;
  }
}
