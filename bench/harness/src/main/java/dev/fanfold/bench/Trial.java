package dev.fanfold.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The runs of one program on one input. A failure ends the trial, and leaves it with no result. */
final class Trial {
  private final Program program;
  private final Path input;
  private final List<Double> seconds = new ArrayList<>();
  private @Nullable Fingerprint output;
  private boolean failed;

  Trial(Program program, Path input) {
    this.program = program;
    this.input = input;
  }

  void runIfFewerThan(int runs, Runner runner) throws InterruptedException {
    if (failed || seconds.size() >= runs) {
      return;
    }
    try {
      seconds.add(runner.time(program, input));
      Fingerprint latest = Fingerprint.of(runner.output());
      if (output != null && !output.hasSameLines(latest)) {
        throw new IOException(program.engine().title() + " gave another answer than before");
      }
      output = latest;
    } catch (IOException e) {
      System.err.println(e.getMessage());
      failed = true;
    }
  }

  Optional<Fingerprint> output() {
    return failed ? Optional.empty() : Optional.ofNullable(output);
  }

  OptionalDouble median() {
    if (failed || seconds.isEmpty()) {
      return OptionalDouble.empty();
    }
    List<Double> sorted = seconds.stream().sorted().toList();
    return OptionalDouble.of(
        (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2);
  }
}
