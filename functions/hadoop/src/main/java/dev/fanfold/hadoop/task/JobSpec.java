package dev.fanfold.hadoop.task;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * What a driver tells the tasks.
 *
 * @param jars the user's code, where the driver has it
 */
public record JobSpec(JobConf conf, SplitTable splits, List<String> jars, Place place) {
  private static final int VERSION = 2;

  /** Where the tasks run. */
  public enum Place {
    /** In the driver's process, among its files. */
    DRIVER,
    /** On a stack, where the user's jars are the last of the request's. */
    STACK
  }

  /**
   * One of Hadoop's splits.
   *
   * @param location its file, as Fanfold names it
   */
  public record Split(FileSplit range, String location) {}

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(VERSION);
    conf.write(out);
    out.writeInt(splits.bytes().length);
    out.write(splits.bytes());
    WritableUtils.writeStringArray(out, jars.toArray(new String[0]));
    WritableUtils.writeEnum(out, place);
    return bytes.toByteArray();
  }

  static JobSpec read(byte[] bytes) {
    try {
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
      if (in.readInt() != VERSION) {
        throw new IllegalArgumentException("another version of Fanfold submitted this job");
      }
      JobConf conf = new JobConf(/* loadDefaults= */ false);
      conf.readFields(in);
      byte[] splits = new byte[in.readInt()];
      in.readFully(splits);
      List<String> jars = List.of(WritableUtils.readStringArray(in));
      return new JobSpec(
          conf, new SplitTable(splits), jars, WritableUtils.readEnum(in, Place.class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
