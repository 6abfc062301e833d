package dev.fanfold.hadoop.task;

import java.io.DataInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.TreeMap;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * A job's splits by file. Every attempt is given them all, so they stay encoded, and an attempt
 * decodes only its own file's.
 *
 * <p>The bytes are the number of files, where each file's entry begins, and the entries in the
 * order of their locations. An entry is a location, a count, and that many numbered splits.
 */
public final class SplitTable {
  private final byte[] bytes;

  /** A split, and the number of its map task. */
  record Numbered(int number, FileSplit range) {}

  SplitTable(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The table of splits that are in Hadoop's order, which numbers the map tasks. */
  public static SplitTable of(List<JobSpec.Split> splits) throws IOException {
    Map<String, List<Integer>> files = new TreeMap<>();
    for (int number = 0; number < splits.size(); number++) {
      files.computeIfAbsent(splits.get(number).location(), unused -> new ArrayList<>()).add(number);
    }
    ByteBuffer index = ByteBuffer.allocate(Integer.BYTES * (1 + files.size())).putInt(files.size());
    DataOutputBuffer entries = new DataOutputBuffer();
    for (Map.Entry<String, List<Integer>> file : files.entrySet()) {
      index.putInt(index.capacity() + entries.getLength());
      Text.writeString(entries, file.getKey());
      entries.writeInt(file.getValue().size());
      for (int number : file.getValue()) {
        entries.writeInt(number);
        splits.get(number).range().write(entries);
      }
    }
    byte[] bytes = Arrays.copyOf(index.array(), index.capacity() + entries.getLength());
    System.arraycopy(entries.getData(), 0, bytes, index.capacity(), entries.getLength());
    return new SplitTable(bytes);
  }

  byte[] bytes() {
    return bytes;
  }

  /** The files' locations, sorted. Each is decoded when it is asked for. */
  List<String> locations() {
    return new Locations();
  }

  boolean has(String location) {
    return Collections.binarySearch(locations(), location) >= 0;
  }

  /** The splits of the file at this location; none if the job does not read it. */
  List<Numbered> find(String location) {
    List<Numbered> splits = new ArrayList<>();
    int file = Collections.binarySearch(locations(), location);
    if (file < 0) {
      return splits;
    }
    try {
      DataInput in = entry(file);
      Text.skip(in);
      for (int left = in.readInt(); left > 0; left--) {
        Numbered split = new Numbered(in.readInt(), new FileSplit());
        split.range.readFields(in);
        splits.add(split);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return splits;
  }

  private DataInput entry(int file) {
    int start = ByteBuffer.wrap(bytes).getInt(Integer.BYTES * (1 + file));
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, start, bytes.length - start);
    return in;
  }

  private final class Locations extends AbstractList<String> implements RandomAccess {
    @Override
    public int size() {
      return ByteBuffer.wrap(bytes).getInt(0);
    }

    @Override
    public String get(int file) {
      try {
        return Text.readString(entry(file));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
