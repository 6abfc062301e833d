package dev.fanfold.bench;

import dev.fanfold.bench.Checks.Check;
import dev.fanfold.bench.input.Folders;
import dev.fanfold.bench.input.Input;
import dev.fanfold.bench.input.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code bench/run}. */
@Command(
    name = "bench/run",
    sortOptions = false,
    description = "Times Fanfold beside its peers, and prints a Markdown table.")
public final class Bench implements Callable<Integer> {
  private final Path repository = Path.of(System.getProperty("fanfold.repository", ""));
  private final Report report = new Report(System.out);

  @Parameters(
      paramLabel = "WORKLOAD",
      description = "Workloads and checks, as named in bench/README.md. Default: all but scaling.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--input",
      paramLabel = "PATH",
      description = "Count the words of this file or folder, or run the named workloads on it.")
  private @Nullable Path input;

  @Option(names = "--runs", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int runs = 3;

  @Option(
      names = "--slow-runs",
      paramLabel = "N",
      description = "The most runs of Hadoop and Spark. Default: ${DEFAULT-VALUE}.")
  private int slowRuns = 1;

  @Option(
      names = "--peers",
      paramLabel = "PEER",
      split = ",",
      description = "Of duckdb, hadoop, spark and sort; fanfold for none. Default: all.")
  private Set<Engine> engines = EnumSet.allOf(Engine.class);

  @Option(names = "--scale", paramLabel = "F", description = "Multiplies the inputs' sizes.")
  private double scale = 1;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Holds the inputs and the scratch files. Default: bench/target/data.")
  private Path data = repository.resolve("bench/target/data");

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "For each process. Default: ${DEFAULT-VALUE}.")
  private int timeout = 900;

  @Option(names = "--prepare", description = "Make the workloads' inputs, and time nothing.")
  private boolean prepareOnly;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (runs < 1 || slowRuns < 1 || timeout < 1 || scale <= 0) {
      return refuse("--runs, --slow-runs, --scale and --timeout must be above zero.");
    }
    if (input != null && !Files.exists(input)) {
      return refuse("No such input: " + input);
    }
    Path folder = Files.createDirectories(data).toAbsolutePath();
    Path scratch = Files.createTempDirectory(folder, "scratch");
    try {
      return run(new Inputs(repository, folder, scale), scratch);
    } finally {
      Folders.delete(scratch);
    }
  }

  private int run(Inputs inputs, Path scratch) throws IOException, InterruptedException {
    var programs = new Programs(repository, scratch);
    var runner = new Runner(scratch, Duration.ofSeconds(timeout));
    Map<String, Workload> workloads = workloads(inputs, programs);
    Map<String, List<Check>> checks =
        new Checks(inputs, programs, runner).byName(givenOr(inputs.realText(50)));
    List<String> chosen = names.isEmpty() ? defaults(workloads.keySet()) : names;
    for (String name : chosen) {
      if (!workloads.containsKey(name) && !checks.containsKey(name)) {
        return refuse(
            "%s is not a workload %s or a check %s."
                .formatted(name, workloads.keySet(), checks.keySet()));
      }
    }

    if (!prepareOnly) {
      report.introduce(runs, slowRuns, scale);
    }
    var comparison = new Comparison(runner, report, engines, runs, slowRuns);
    for (String name : chosen) {
      try {
        Workload workload = workloads.get(name);
        if (workload != null && prepareOnly) {
          workload.input().prepare();
        } else if (workload != null) {
          comparison.measure(workload);
        } else if (!prepareOnly) {
          for (Check check : checks.getOrDefault(name, List.of())) {
            report.check(check.claim(), check.experiment().run());
          }
        }
      } catch (IOException e) {
        report.failure(name, e);
      }
    }
    return report.isFaultless() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private Map<String, Workload> workloads(Inputs inputs, Programs programs) {
    var catalogue =
        new Workloads(
            inputs,
            programs,
            inputs.built("examples/build", programs.examplesJar()),
            Optional.ofNullable(input).map(path -> path::toAbsolutePath));
    Map<String, Workload> byName = new LinkedHashMap<>();
    for (Workload workload : catalogue.all()) {
      byName.put(workload.name(), workload.on(givenOr(workload.input())));
    }
    if (input != null) {
      byName.put("words", catalogue.wordsOf(input::toAbsolutePath));
    }
    return byName;
  }

  private List<String> defaults(Set<String> workloads) {
    if (input != null) {
      return List.of("words");
    }
    List<String> all = new ArrayList<>(workloads);
    all.add("small-heap");
    if (engines.contains(Engine.HADOOP)) {
      all.add("hadoop-parts");
    }
    return all;
  }

  private Input givenOr(Input usual) {
    return input == null ? usual : input::toAbsolutePath;
  }

  private static int refuse(String message) {
    System.err.println(message);
    return ExitCode.USAGE;
  }
}
