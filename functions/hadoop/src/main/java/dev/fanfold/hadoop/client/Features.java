package dev.fanfold.hadoop.client;

import dev.fanfold.engine.BadRequestException;
import dev.fanfold.engine.Option;
import dev.fanfold.engine.Request;
import dev.fanfold.engine.format.Compression;
import dev.fanfold.engine.split.Listing;
import dev.fanfold.engine.step.Failures;
import dev.fanfold.engine.store.Entry;
import dev.fanfold.engine.store.Location;
import dev.fanfold.engine.store.Stores;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/** Refuses, by name, whatever Fanfold would run with another meaning than Hadoop. */
public final class Features {
  private static final List<String> SETTINGS =
      List.of(
          "textinputformat.record.delimiter",
          LineRecordReader.MAX_LINE_LENGTH,
          MRJobConfig.CACHE_ARCHIVES);

  private Features() {}

  /** The request with its output compressed as by this codec class. */
  public static Request compressed(Request request, String codec) {
    if (!codec.equals(GzipCodec.class.getName())) {
      throw unsupported("the output codec " + codec + " (GzipCodec is)");
    }
    return request.with(Option.OUTPUT_COMPRESSION.spelling(), "gzip");
  }

  /** What to say of a folder inside an input that is not read recursively. */
  public static String folderInInput(String folder) {
    return "the input holds the folder %s; to read it too, set %s=true"
        .formatted(folder, FileInputFormat.INPUT_DIR_RECURSIVE);
  }

  /** For a request whose files the engine finds, refuses those that {@link Splits} would. */
  public static void checkInputs(Request request) throws IOException {
    Listing listing = new Listing(new Stores(), request);
    CompressionCodecFactory codecs =
        new CompressionCodecFactory(new Configuration(/* loadDefaults= */ false));
    Set<Location> seen = new HashSet<>();
    try {
      // One at a time, since a listing drops the files that it has given already.
      for (String input : request.inputs()) {
        for (Entry file : listing.files(List.of(input))) {
          Location at = file.location();
          if (!seen.add(file.target())) {
            throw readTwice(at);
          }
          compression(
              at.local()
                  ? new Path(null, null, at.key())
                  : new Path("s3", at.bucket(), "/" + at.key()),
              codecs);
        }
      }
    } catch (FileSystemException e) {
      throw new BadRequestException("cannot read " + Failures.describe(e), e);
    }
  }

  static BadRequestException readTwice(Location file) {
    return unsupported("reading " + file + " twice in one job");
  }

  static BadRequestException unsupported(String what) {
    return new BadRequestException("not supported: " + what + "; see docs/hadoop.md");
  }

  static void check(JobConf conf) {
    if (!conf.getUseNewMapper()
        || (conf.getNumReduceTasks() > 0 && !conf.getUseNewReducer())
        || conf.get("mapred.combiner.class") != null) {
      throw unsupported("the old API, org.apache.hadoop.mapred (org.apache.hadoop.mapreduce is)");
    }
    checkClass(
        conf,
        MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
        TextInputFormat.class,
        KeyValueTextInputFormat.class);
    checkClass(conf, MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
    for (String setting : SETTINGS) {
      if (conf.get(setting) != null) {
        throw unsupported("the setting " + setting);
      }
    }
    if (!conf.get("mapreduce.output.basename", "part").equals("part")) {
      throw unsupported("the setting mapreduce.output.basename");
    }
    if (conf.get("mapreduce.multipleoutputs") != null
        || holdsMultipleOutputs(conf, MRJobConfig.MAP_CLASS_ATTR)
        || holdsMultipleOutputs(conf, MRJobConfig.REDUCE_CLASS_ATTR)) {
      throw unsupported(MultipleOutputs.class.getName());
    }
  }

  /** How a file is packed, if Hadoop and Fanfold agree on what its name says. */
  static Compression compression(Path file, CompressionCodecFactory codecs) {
    CompressionCodec codec = codecs.getCodec(file);
    Compression ours = Compression.of(file.getName());
    if (codec == null && ours != Compression.NONE) {
      throw unsupported(
          "the input " + file + ", which Hadoop has no codec for and would read as text");
    }
    if (codec != null && !codec.getDefaultExtension().equals(ours.suffix())) {
      throw unsupported("the input codec " + codec.getClass().getName() + ", for " + file);
    }
    return ours;
  }

  private static void checkClass(JobConf conf, String setting, Class<?>... supported) {
    String name = conf.getTrimmed(setting, supported[0].getName());
    if (Stream.of(supported).noneMatch(type -> type.getName().equals(name))) {
      throw unsupported(
          "the format %s (only %s)"
              .formatted(
                  name,
                  Stream.of(supported)
                      .map(Class::getSimpleName)
                      .collect(Collectors.joining(" and "))));
    }
  }

  private static boolean holdsMultipleOutputs(JobConf conf, String setting) {
    String name = conf.getTrimmed(setting);
    try {
      return name != null
          && holdsMultipleOutputs(Class.forName(name, false, conf.getClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return false; // It needs -libjars that only tasks have, and they check again.
    }
  }

  private static boolean holdsMultipleOutputs(@Nullable Class<?> type) {
    return type != null
        && (Stream.of(type.getDeclaredFields())
                .anyMatch(field -> field.getType() == MultipleOutputs.class)
            || holdsMultipleOutputs(type.getSuperclass()));
  }
}
