package dev.fanfold.hadoop.task;

import dev.fanfold.api.stage.Rows;
import dev.fanfold.api.stage.Sink;
import dev.fanfold.api.stage.Source;
import dev.fanfold.api.stage.Task;
import dev.fanfold.api.stage.TaskFailedException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.jspecify.annotations.Nullable;

/** Gives each of Hadoop's splits to a new mapper. */
final class MapSide implements Source.BySplit {
  private final SplitTable splits;
  private final Container container;
  private final @Nullable Shuffle shuffle;

  /** Without a shuffle, the mappers' pairs are the output. */
  MapSide(SplitTable splits, Container container, @Nullable Shuffle shuffle) {
    this.splits = splits;
    this.container = container;
    this.shuffle = shuffle;
  }

  /** A file's splits, by where they start. */
  private NavigableMap<Long, SplitTable.Numbered> starts(String location) {
    NavigableMap<Long, SplitTable.Numbered> starts = new TreeMap<>();
    splits.find(location).forEach(split -> starts.put(firstByte(split.range().getStart()), split));
    return starts;
  }

  /** A line that begins exactly on a cut belongs to Hadoop's split before it. */
  private static long firstByte(long cut) {
    return cut == 0 ? 0 : cut + 1;
  }

  @Override
  public List<Source.Split> splits(List<String> files) {
    Set<String> unseen = new TreeSet<>(splits.locations());
    List<Source.Split> chosen = new ArrayList<>();
    for (String file : files) {
      String original = original(file);
      if (unseen.remove(original)) {
        NavigableMap<Long, SplitTable.Numbered> starts = starts(original);
        FileSplit last = starts.lastEntry().getValue().range();
        starts.forEach(
            (from, split) -> {
              Long next = starts.higherKey(from);
              long to = next != null ? next : last.getStart() + last.getLength();
              if (from == 0 || from < to) {
                chosen.add(new Source.Split(split.number(), file, from, to));
              }
            });
      }
    }
    if (!unseen.isEmpty()) {
      throw new TaskFailedException("the input " + unseen.iterator().next() + " is gone");
    }
    return chosen;
  }

  /** The location of a stack's copy of a local file ends with the path of the original. */
  private String original(String file) {
    for (int at = 0; at >= 0; at = file.indexOf('/', at + 1)) {
      if (splits.has(file.substring(at))) {
        return file.substring(at);
      }
    }
    return file;
  }

  @Override
  public void map(String file, long from, Rows in, Sink out, Task task) throws Exception {
    SplitTable.Numbered split = starts(original(file)).floorEntry(from).getValue();
    container.assign(TaskType.MAP, split.number());
    container.run(task, () -> map(split.range(), new TextInput(container, in, from), out));
  }

  @SuppressWarnings("unchecked") // Hadoop checks a job's types only as it runs.
  private void map(FileSplit split, TextInput in, Sink out) throws Exception {
    RecordWriter<Object, Object> writer =
        shuffle == null
            ? new TextOutput(container, TaskCounter.MAP_OUTPUT_RECORDS, out)
            : new ShuffleOutput(container, shuffle, split, out);
    MapContext<Object, Object, Object, Object> context =
        new MapContextImpl<>(
            container.conf(), container.id(), in, writer, null, container.counters(), split) {
          @Override
          public OutputCommitter getOutputCommitter() {
            throw Container.noCommitter();
          }
        };
    var mapper =
        (Mapper<Object, Object, Object, Object>) container.create(context.getMapperClass());
    mapper.run(new WrappedMapper<Object, Object, Object, Object>().getMapContext(context));
    writer.close(context);
  }
}
