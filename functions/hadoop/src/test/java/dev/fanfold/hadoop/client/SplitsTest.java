package dev.fanfold.hadoop.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fanfold.hadoop.task.JobSpec;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SplitsTest {
  @ParameterizedTest
  @CsvSource({
    "s3a://b/logs-2024-01-*, s3://b/logs-2024-01-*",
    "s3a://b/logs-202[34]-01-?/part-*, s3://b/logs-202*",
    "s3a://b/logs-2024-01-1/*, s3://b/logs-2024-01-1/",
    "s3a://b/logs-2024-01-1, s3://b/logs-2024-01-1",
    "'s3a://b/empty-*,s3a://b/logs-*', s3://b/logs-*"
  })
  void manyFilesAreSoughtUnderAllThatTheirGlobSpellsOut(String named, String sought)
      throws IOException {
    JobConf conf = new JobConf(/* loadDefaults= */ false);
    conf.set(FileInputFormat.INPUT_DIR, named);
    List<JobSpec.Split> splits =
        IntStream.range(0, 21)
            .mapToObj(i -> "s3://b/logs-2024-01-1/part-" + i)
            .map(file -> new JobSpec.Split(new FileSplit(new Path(file), 0, 1, null), file))
            .toList();

    assertThat(Splits.inputs(splits, new JobContextImpl(conf, new JobID())))
        .containsExactly(sought);
  }
}
