package dev.fanfold.jobs.flow;

import static dev.fanfold.api.Codecs.LONG;
import static dev.fanfold.api.Codecs.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fanfold.api.Flow;
import dev.fanfold.api.Job;
import dev.fanfold.api.Plan;
import dev.fanfold.engine.output.Result;
import dev.fanfold.jobs.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a mapper learns from its rows. */
class RowsTest {
  @TempDir Path root;

  /** It skips rows that it cannot parse, as jobs do, which must not hide the need for a header. */
  static final class Sales implements Job {
    @Override
    public Flow<?, ?> define(Plan plan) {
      return plan.map(
              STRING,
              LONG,
              (row, out) -> {
                try {
                  out.emit(row.field("town", "unknown"), Long.parseLong(row.field("sold")));
                } catch (RuntimeException e) {
                  plan.counter("skipped").increment();
                }
              })
          .combine(Long::sum);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 17, 1000})
  void fieldsByNameImplyAHeader(int splitSize) throws IOException {
    Sandbox sandbox =
        new Sandbox(root)
            .write("a.csv", "town,sold\nOslo,1\n\"Rome,\nItaly\",2\nOslo,many\n")
            .write("b.csv", "\uFEFFSold; Town\r\n4;Oslo\r\n")
            .write("c.csv", "town,sold")
            .write("d.jsonl", "{\"sold\":8,\"town\":\"Oslo\"}\n{\"sold\":16}\n");

    Result result =
        sandbox.run(sandbox.request(Sales.class.getName()).with("split-size", splitSize));

    assertThat(result.lines()).containsExactly("Oslo\t13", "Rome,\\nItaly\t2", "unknown\t16");
    assertThat(result.counter("skipped")).isEqualTo(1);
  }

  static final class RawTokens implements Job {
    @Override
    public Flow<?, ?> define(Plan plan) {
      return plan.lines()
          .tally(
              c -> c == ' ',
              (bytes, from, to, out) -> out.add(HexFormat.of().formatHex(bytes, from, to)));
    }
  }

  @Test
  void aTallyOfPlainLinesTakesAnyBytes() throws IOException {
    Sandbox sandbox = new Sandbox(root).write("a.txt", HexFormat.of().parseHex("61e920ff0a61e9"));

    assertThat(sandbox.run(sandbox.request(RawTokens.class.getName())).lines())
        .containsExactly("61e9\t2", "ff\t1");
  }

  static final class Places implements Job {
    @Override
    public Flow<?, ?> define(Plan plan) {
      return plan.map(
          STRING, STRING, (row, out) -> out.emit(row.file() + "@" + row.offset(), row.field(2)));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1000})
  void aRowKnowsItsFileAndOffset(int splitSize) throws IOException {
    Sandbox sandbox =
        new Sandbox(root).write("a.log", "é b\r\n c\t d\n").write("b.csv", "1,2\n3,4");
    Path in = sandbox.input();

    assertThat(
            sandbox
                .run(sandbox.request(Places.class.getName()).with("split-size", splitSize))
                .lines())
        .containsExactly(
            in + "/a.log@0\tb", in + "/a.log@6\td", in + "/b.csv@0\t2", in + "/b.csv@4\t4");
  }

  @Test
  void aMissingFieldFailsTheJobAtItsPlace() throws IOException {
    Sandbox sandbox = new Sandbox(root).write("a.log", "a b\nshort\n");

    assertThatThrownBy(() -> sandbox.run(sandbox.request(Places.class.getName())))
        .hasMessageStartingWith(sandbox.input() + "/a.log at byte 4: ")
        .hasMessageContaining("'short'");
  }
}
