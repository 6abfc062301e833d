package dev.fanfold.hadoop.task;

import dev.fanfold.api.stage.Pairs;
import dev.fanfold.api.stage.Sink;
import dev.fanfold.api.stage.Stage;
import dev.fanfold.api.stage.Task;
import java.io.IOException;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.TaskInputOutputContextImpl;
import org.jspecify.annotations.Nullable;

/** A job's combiner and reducer, as the engine's one stage. */
record ReduceSide(Container container, Shuffle shuffle) {
  Stage stage() {
    boolean combines = container.conf().get(MRJobConfig.COMBINE_CLASS_ATTR) != null;
    return new Stage(
        shuffle.order(),
        (key, value, partitions) -> Envelope.partition(value),
        combines ? new Stage.Sorted(this::combine) : null,
        this::reduce);
  }

  private void combine(Pairs in, Sink out, Task task) throws Exception {
    container.run(
        task,
        () -> {
          Grouping groups = new Grouping(in, shuffle, shuffle.combinerGroups());
          var writer = new ShuffleOutput(container, shuffle, /* split= */ null, out);
          run(container.job().getCombinerClass(), groups, writer);
          count(TaskCounter.COMBINE_INPUT_RECORDS, groups.records());
        });
  }

  private void reduce(Pairs in, Sink out, Task task) throws Exception {
    container.assign(TaskType.REDUCE, task.number());
    container.run(
        task,
        () -> {
          Grouping groups = new Grouping(in, shuffle, shuffle.groups());
          var writer = new TextOutput(container, TaskCounter.REDUCE_OUTPUT_RECORDS, out);
          run(container.job().getReducerClass(), groups, writer);
          count(TaskCounter.REDUCE_INPUT_RECORDS, groups.records());
          count(TaskCounter.REDUCE_INPUT_GROUPS, groups.groups());
        });
  }

  @SuppressWarnings("unchecked") // Hadoop checks a job's types only as it runs.
  private void run(Class<?> type, Grouping groups, RecordWriter<Object, Object> out)
      throws IOException, InterruptedException {
    var reducer = (Reducer<Object, Object, Object, Object>) container.create(type);
    reducer.run(
        new WrappedReducer<Object, Object, Object, Object>()
            .getReducerContext(new Context(container, groups, out)));
  }

  private void count(TaskCounter counter, long amount) {
    container.counters().framework(counter).add(amount);
  }

  private static final class Context
      extends TaskInputOutputContextImpl<Object, Object, Object, Object>
      implements ReduceContext<Object, Object, Object, Object> {
    private final Grouping groups;
    private final Iterable<Object> values;

    Context(Container container, Grouping groups, RecordWriter<Object, Object> out) {
      super(container.conf(), container.id(), out, null, container.counters());
      this.groups = groups;
      this.values = () -> groups;
    }

    @Override
    public boolean nextKey() throws IOException {
      return groups.nextGroup();
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      return groups.nextPair();
    }

    @Override
    public @Nullable Object getCurrentKey() {
      return groups.key();
    }

    @Override
    public @Nullable Object getCurrentValue() {
      return groups.value();
    }

    @Override
    public Iterable<Object> getValues() {
      return values;
    }

    @Override
    public OutputCommitter getOutputCommitter() {
      throw Container.noCommitter();
    }
  }
}
