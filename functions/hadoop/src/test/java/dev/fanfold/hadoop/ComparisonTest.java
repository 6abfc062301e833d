package dev.fanfold.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the same jar on Hadoop's local mode and on Fanfold, one JVM each, and compares the results.
 */
final class ComparisonTest {
  private static final String SPLITS = "-Dmapreduce.input.fileinputformat.split.maxsize=";
  private static final String GZIP =
      "-Dmapreduce.output.fileoutputformat.compress=true"
          + " -Dmapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec";

  /** Each case's name, which is also its output, and its program with the arguments before that. */
  private static final Map<String, String> CASES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry(
                  "word-count", "WordCount " + SPLITS + "40000 -Dmapreduce.job.reduces=3 ../text"),
              Map.entry("first-letter", "FirstLetter ../text/*.txt"),
              Map.entry("upper-case", "UpperCase " + GZIP + " ../text/a.txt,../text/packed.gz"),
              Map.entry("csv", "CsvColumn -Dcolumn=1 ../table.csv"),
              Map.entry("json", "JsonTotals -Dmapreduce.job.reduces=2 ../events.json"),
              Map.entry("average", "Average " + SPLITS + "15000 ../numbers.tsv"),
              Map.entry("secondary-sort", "SecondarySort " + SPLITS + "15000 ../numbers.tsv"),
              Map.entry("double-keys", "Fractions ../numbers.tsv"),
              Map.entry("null-keys", "Total ../text"),
              Map.entry("chain", "Ranking ../text/a.txt"),
              Map.entry("map-only", "SplitReport " + SPLITS + "16 ../odd"),
              Map.entry(
                  "cache-files", "StopWords -files ../stop.txt#stop,../more.txt ../text/a.txt"),
              Map.entry("no-input", "SecondarySort ../nothing")));

  @TempDir static Path root;

  @BeforeAll
  static void runEverything() throws Exception {
    writeInputs();
    for (String engine : List.of("hadoop", "fanfold")) {
      write(engine + "/chain/stale", "for the driver to delete");
    }
    Jvm hadoop =
        Jvm.hadoop(
            root.resolve("hadoop"),
            commands(
                "-Dmapreduce.client.progressmonitor.pollinterval=20",
                "-Dmapreduce.task.io.sort.mb=4",
                "-Dhadoop.tmp.dir=" + root.resolve("tmp"),
                "-Dmapreduce.jobtracker.staging.root.dir=" + root.resolve("staging")));
    List<String> args = new ArrayList<>(List.of("jar"));
    args.addAll(commands());
    Jvm fanfold = Jvm.fanfold(root.resolve("fanfold"), args);

    assertThat(hadoop.exited(0).out()).as(hadoop.err()).isEmpty();
    assertThat(fanfold.exited(0).out()).as(fanfold.err()).isEmpty();
  }

  static Set<String> cases() {
    return CASES.keySet();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void partsAndCountersAreIdentical(String name) throws IOException {
    Path ours = root.resolve("fanfold").resolve(name);
    SortedMap<String, String> expected = Jvm.results(root.resolve("hadoop").resolve(name));

    assertThat(String.join("", expected.tailMap("part").values())).isNotEmpty();
    assertThat(Jvm.results(ours)).isEqualTo(expected);
    assertThat(ours.resolve("_SUCCESS")).as("Fanfold's manifest").content().contains("\"parts\"");
  }

  @Test
  void linksToCacheFilesAreGoneAfterwards() {
    assertThat(root.resolve("fanfold")).isDirectoryNotContaining(Files::isSymbolicLink);
  }

  private static List<String> commands(String... options) {
    List<String> args = new ArrayList<>(List.of(Jvm.PROGRAMS.toString()));
    CASES.forEach(
        (name, command) -> {
          List<String> words = new ArrayList<>(List.of(command.split(" ")));
          words.addAll(1, List.of(options));
          args.addAll(words);
          args.addAll(List.of(name, "then"));
        });
    return args;
  }

  private static void writeInputs() throws IOException {
    Random random = new Random(8);
    List<String> stems =
        List.of("the", "The", "a", "zebra", "émigré", "日本語", "Mid", "n", "x".repeat(30), "straße");
    IntFunction<String> word =
        i -> stems.get(random.nextInt(stems.size())) + (i % 3 == 0 ? random.nextInt(500) : "");
    IntFunction<String> sentence =
        i -> IntStream.range(0, random.nextInt(9)).mapToObj(word).collect(Collectors.joining(" "));
    write("text/a.txt", lines(3_000, sentence, "\n"));
    write("text/windows.txt", "\uFEFF" + lines(300, sentence, "\r\n") + "no end");
    write("text/empty.txt", "");
    write("text/_hidden", "never read");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(root.resolve("text/packed.gz")))) {
      out.write(lines(500, sentence, "\n").getBytes(UTF_8));
    }
    write(
        "table.csv",
        "\uFEFFid,name\r\n"
            + lines(500, i -> i + ",\"" + word.apply(1) + ", \"\"Jr\"\"\"", "\r\n"));
    IntFunction<String> event =
        i ->
            i % 97 == 0
                ? "{oops"
                : "{\"id\":%d,\"amount\":%d}"
                    .formatted(random.nextInt(900) - 300, random.nextInt(3));
    write("events.json", lines(3_000, event, "\n"));
    write(
        "numbers.tsv",
        lines(3_000, i -> word.apply(1) + "\t" + (random.nextInt(700) - 350), "\n") + "alone\n");
    // Lines begin on, before and after the cuts, a cut falls inside a CRLF, and some splits hold no
    // line.
    write(
        "odd/cuts",
        "0123456789abcde\nexact\nCRLF here\r\n" + "long".repeat(14) + "\n\nCR\rx\ny\nlast line");
    write("odd/marked", "\uFEFFa\nb\n");
    write("odd/empty", "");
    Files.write(root.resolve("odd/binary"), new byte[] {(byte) 0xFF, 0, '\n', (byte) 0xC3});
    write("stop.txt", "the\nThe\n");
    write("more.txt", "zebra\n");
    Files.createDirectory(root.resolve("nothing"));
  }

  private static String lines(int count, IntFunction<String> line, String end) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining(end, "", end));
  }

  private static void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }
}
