package dev.fanfold.hadoop.client;

import static java.util.Objects.requireNonNull;

import dev.fanfold.engine.BadRequestException;
import dev.fanfold.engine.format.Compression;
import dev.fanfold.engine.store.Location;
import dev.fanfold.engine.store.Store;
import dev.fanfold.engine.store.Stores;
import dev.fanfold.hadoop.store.StoreFileSystem;
import dev.fanfold.hadoop.task.JobSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** The splits that Hadoop's input format chose, and the inputs by which the engine finds them. */
final class Splits {
  /** More files than this on S3 are found by listing their folders, not one by one. */
  private static final int FEW = 20;

  /** The split file's magic bytes and version. */
  private static final int HEADER_BYTES = 7;

  private Splits() {}

  /** Reads the splits that were staged in a job's folder. */
  static List<JobSpec.Split> read(Path folder, JobConf conf) throws IOException {
    Map<Path, Long> sizes = new HashMap<>();
    List<FileSplit> ranges = new ArrayList<>();
    try (FSDataInputStream in =
        folder.getFileSystem(conf).open(JobSubmissionFiles.getJobSplitFile(folder))) {
      in.skipNBytes(HEADER_BYTES);
      for (int left = conf.getNumMapTasks(); left > 0; left--) {
        Text.skip(in); // The split's class.
        FileSplit range = new FileSplit();
        range.readFields(in);
        ranges.add(range);
        sizes.merge(range.getPath(), range.getStart() + range.getLength(), Math::max);
      }
    }

    Store store = new Stores();
    CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
    Set<Location> seen = new HashSet<>();
    List<JobSpec.Split> splits = new ArrayList<>();
    for (FileSplit range : ranges) {
      Path file = range.getPath();
      Location location = StoreFileSystem.locate(file);
      // A folder that has no size passes Hadoop's input format as an empty file.
      if (range.getLength() == 0 && store.stat(location).isEmpty()) {
        throw new BadRequestException(Features.folderInInput(location.toString()));
      }
      if (range.getStart() == 0
          && !seen.add(location.local() ? store.canonical(location) : location)) {
        throw Features.readTwice(location);
      }
      if (Features.compression(file, codecs) == Compression.NONE) {
        splits.add(new JobSpec.Split(range, location.toString()));
      } else if (range.getStart() == 0) {
        FileSplit whole = new FileSplit(file, 0, requireNonNull(sizes.get(file)), null);
        splits.add(new JobSpec.Split(whole, location.toString()));
      }
    }
    return splits;
  }

  /** Inputs that take in every split's file, and perhaps others, which the job then passes over. */
  static List<String> inputs(List<JobSpec.Split> splits, JobContext job) throws IOException {
    Set<String> local = new TreeSet<>();
    Set<String> remote = new TreeSet<>();
    for (JobSpec.Split split : splits) {
      (Location.parse(split.location()).local() ? local : remote).add(split.location());
    }
    List<String> inputs = new ArrayList<>(local);
    if (remote.size() <= FEW) {
      inputs.addAll(remote);
      return inputs;
    }
    for (Path input : FileInputFormat.getInputPaths(job)) {
      Location named = StoreFileSystem.locate(input);
      // Hadoop's globs are not quite the engine's, so only the plain start of one is kept.
      String plain = named.key().replaceFirst("(?s)[*?\\[{\\\\].*", "");
      String start = new Location(named.bucket(), plain).toString();
      if (!named.local() && remote.stream().anyMatch(file -> file.startsWith(start))) {
        inputs.add(plain.equals(named.key()) || start.endsWith("/") ? start : start + "*");
      }
    }
    return inputs.stream().distinct().toList();
  }
}
