package dev.fanfold.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fanfold.bench.Workload.Order;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shell scripts stand for the engines: they read {@code $0} and write {@code $1}. */
class ComparisonTest {
  private static final String COPY = "cp \"$0\" \"$1\"";
  private static final String REVERSE = "sort -r \"$0\" > \"$1\"";

  @TempDir Path scratch;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Report report = new Report(new PrintStream(printed, true, UTF_8));

  @Test
  void partsAreReadInOrderWithoutMarkers() throws Exception {
    String parts =
        "mkdir \"$1\"; cd \"$1\"; head -1 \"$0\" > p0; tail -1 \"$0\" > p1; echo > _SUCCESS";
    assertThat(compare(parts, Order.AS_FANFOLD)).endsWith("| yes |");
    assertThat(report.isFaultless()).isTrue();
  }

  @Test
  void anotherOrderIsAFault() throws Exception {
    assertThat(compare(REVERSE, Order.AS_FANFOLD)).endsWith("| **no** |");
    assertThat(report.isFaultless()).isFalse();
  }

  @Test
  void hashedPartsMayComeInAnotherOrder() throws Exception {
    assertThat(compare(REVERSE, Order.WITHIN_PARTS)).endsWith("| yes |");
  }

  @Test
  void swappedCountsAreAFault() throws Exception {
    assertThat(compare("tr 12 21 < \"$0\" > \"$1\"", Order.WITHIN_PARTS)).endsWith("| **no** |");
  }

  @Test
  void anAnswerThatChangesBetweenRunsIsAFault() throws Exception {
    assertThat(compare(COPY + "; [ ! -e ran ] || echo >> \"$1\"; touch ran", Order.AS_FANFOLD))
        .contains("DuckDB | **failed**");
  }

  @Test
  void aFailedRunHasNoTime() throws Exception {
    assertThat(compare(COPY + "; exit 1", Order.AS_FANFOLD)).contains("DuckDB | **failed** |  |");
    assertThat(report.isFaultless()).isFalse();
  }

  @Test
  void aRunIsStoppedAtTheTimeout() throws Exception {
    assertThat(compare("sleep 60; " + COPY, Order.AS_FANFOLD)).contains("DuckDB | **failed**");
  }

  private String compare(String peer, Order order) throws Exception {
    Path input = Files.writeString(scratch.resolve("input"), "a\t1\nb\t2\n");
    Workload workload =
        new Workload("copy", () -> input, script(Engine.FANFOLD, COPY))
            .against(script(Engine.DUCKDB, peer), 2, order);
    var runner = new Runner(scratch, Duration.ofSeconds(2));
    new Comparison(runner, report, EnumSet.allOf(Engine.class), 2, 1).measure(workload);
    return printed.toString(UTF_8).strip();
  }

  private static Program script(Engine engine, String script) {
    return new Program(engine, List.of("sh", "-c", script, Program.INPUT, Program.OUTPUT));
  }
}
