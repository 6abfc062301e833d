package dev.fanfold.bench;

import dev.fanfold.bench.input.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs programs one at a time, as whole processes on this JDK, in a scratch folder. */
record Runner(Path scratch, Duration timeout) {
  /** Where the last run wrote. */
  Path output() {
    return scratch.resolve("output");
  }

  /**
   * Returns the seconds from the start of the process to its end.
   *
   * @throws IOException if it fails or runs out of time; the message ends with what it printed
   */
  double time(Program program, Path input) throws IOException, InterruptedException {
    Folders.delete(output());
    // The system may have dropped these from its cache while another engine ran.
    Folders.read(input);
    for (Path jar : program.classPath()) {
      Folders.read(jar);
    }
    Path log = scratch.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(program.command(input, output()))
            .directory(scratch.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    Map<String, String> environment = builder.environment();
    environment.remove("FANFOLD_STACK");
    environment.remove("FANFOLD_JAVA_OPTS");
    environment.put("FANFOLD_HOME", scratch.resolve("fanfold-home").toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.putAll(program.environment());

    long start = System.nanoTime();
    Process process = builder.start();
    boolean ended = process.waitFor(timeout.toSeconds(), TimeUnit.SECONDS);
    double seconds = (System.nanoTime() - start) / 1e9;
    String title = program.engine().title();
    if (!ended) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
      throw new IOException(title + " was stopped after " + timeout.toSeconds() + " s");
    }
    if (process.exitValue() != 0) {
      throw new IOException(
          title + " ended with status " + process.exitValue() + ":\n" + Files.readString(log));
    }
    System.err.printf(Locale.ROOT, "  %s on %s: %.2f s%n", title, input.getFileName(), seconds);
    return seconds;
  }
}
