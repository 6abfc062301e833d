package dev.fanfold.jobs;

import dev.fanfold.api.Codecs;
import dev.fanfold.api.Flow;
import dev.fanfold.api.Job;
import dev.fanfold.api.Plan;
import dev.fanfold.api.stage.Order;
import dev.fanfold.api.stage.Output;
import dev.fanfold.api.stage.Pairs;
import dev.fanfold.api.stage.Pipeline;
import dev.fanfold.api.stage.Rows;
import dev.fanfold.api.stage.Sink;
import dev.fanfold.api.stage.Slice;
import dev.fanfold.api.stage.Source;
import dev.fanfold.api.stage.Stage;
import dev.fanfold.api.stage.Task;
import java.io.IOException;
import java.util.List;

/** Sorts lines by their bytes, as {@code LC_ALL=C sort} does. */
public final class Sort implements Job {
  /** A line may be longer than a key may, so what lies beyond this travels as the value. */
  private static final int HEAD = 64 << 10;

  @Override
  public String name() {
    return "sort";
  }

  @Override
  public String description() {
    return "Sort lines, unchanged, by their bytes.";
  }

  /** It is written as a stage, since the typed API would copy every line twice more. */
  @Override
  public Flow<?, ?> define(Plan plan) {
    Source lines = new Source("INPUT", Source.Reading.RAW_LINES, (Source.ByRow) Sort::cut);
    Stage sort = new Stage(Order.Bytes.KEYS_THEN_VALUES, null, null, Sort::mend);
    return plan.stages(
        new Pipeline(
            List.of(lines), List.of(sort), new Output(Codecs.BYTES, Codecs.NOTHING, null)));
  }

  private static void cut(Rows in, Sink out, Task task) throws IOException {
    Slice head = new Slice();
    Slice tail = new Slice();
    while (in.next()) {
      Slice line = in.bytes();
      head.set(line.array(), line.offset(), Math.min(HEAD, line.length()));
      out.emit(head, tail.set(line.array(), head.end(), line.length() - head.length()));
    }
  }

  private static void mend(Pairs in, Sink out, Task task) throws IOException {
    Slice nothing = new Slice();
    while (in.next()) {
      out.emit(in.value().length() == 0 ? in.key() : join(in.key(), in.value()), nothing);
    }
  }

  private static Slice join(Slice head, Slice tail) {
    byte[] line = new byte[head.length() + tail.length()];
    tail.copyTo(line, head.copyTo(line, 0));
    return Slice.of(line);
  }
}
