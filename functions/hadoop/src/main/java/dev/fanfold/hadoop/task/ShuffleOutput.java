package dev.fanfold.hadoop.task;

import dev.fanfold.api.stage.Sink;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Where a mapper or a combiner writes when there are reducers. Like Hadoop's collector, it takes
 * pairs from several threads at once.
 */
final class ShuffleOutput extends RecordWriter<Object, Object> {
  private final Class<?> keyClass;
  private final Class<?> valueClass;
  private final Wire keys;
  private final Wire values;
  private final @Nullable Partitioner<Object, Object> partitioner;
  private final int partitions;
  private final Envelope out;
  private final @Nullable Repeats repeats;
  private final dev.fanfold.api.Counter records;

  /**
   * For the mapper of a split, or with none for a combiner, whose pairs stay in the partition that
   * they came from.
   */
  @SuppressWarnings("unchecked") // Hadoop checks a job's types only as it runs.
  ShuffleOutput(Container container, Shuffle shuffle, @Nullable FileSplit split, Sink out)
      throws ClassNotFoundException {
    JobContext job = container.job();
    boolean maps = split != null;
    this.keyClass = job.getMapOutputKeyClass();
    this.valueClass = job.getMapOutputValueClass();
    this.keys = shuffle.keys().get();
    this.values = shuffle.values().get();
    this.partitions = job.getNumReduceTasks();
    this.partitioner =
        maps && partitions > 1
            ? (Partitioner<Object, Object>) container.create(job.getPartitionerClass())
            : null;
    this.out = new Envelope(out);
    this.repeats =
        split != null && job.getCombinerClass() != null
            ? new Repeats(this.out, split.getLength())
            : null;
    this.records =
        container
            .counters()
            .framework(maps ? TaskCounter.MAP_OUTPUT_RECORDS : TaskCounter.COMBINE_OUTPUT_RECORDS);
  }

  @Override
  public synchronized void write(Object key, Object value) throws IOException {
    int partition = partitioner == null ? 0 : partitioner.getPartition(key, value, partitions);
    if (key.getClass() != keyClass
        || value.getClass() != valueClass
        || partition < 0
        || partition >= partitions) {
      throw mistake(key, value, partition);
    }
    records.increment();
    if (repeats == null) {
      out.send(keys.write(key), values.write(value), partition, 1);
    } else {
      repeats.add(keys.write(key), values.write(value), partition);
    }
  }

  @Override
  public synchronized void close(TaskAttemptContext context) throws IOException {
    if (repeats != null) {
      repeats.flush();
    }
  }

  private IOException mistake(Object key, Object value, int partition) {
    if (key.getClass() != keyClass) {
      return mismatch(key, keyClass, "setMapOutputKeyClass");
    }
    return value.getClass() != valueClass
        ? mismatch(value, valueClass, "setMapOutputValueClass")
        : new IOException(
            "the partitioner chose partition %d of %d for the key %s"
                .formatted(partition, partitions, key));
  }

  private static IOException mismatch(Object written, Class<?> expected, String setter) {
    return new IOException(
        "type mismatch: a %s was written where the job expects %s; see Job.%s"
            .formatted(written.getClass().getName(), expected.getName(), setter));
  }
}
