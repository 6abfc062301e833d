package dev.fanfold.aws.cost;

import dev.fanfold.aws.stack.Stack;
import dev.fanfold.engine.format.Segment;
import dev.fanfold.engine.record.Assignment;
import dev.fanfold.engine.step.Preview;
import dev.fanfold.engine.step.Site;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Estimates a planned job's time and cost on a stack, from parts that were measured on one core
 * behind a link like Lambda's. Nothing in it was measured on AWS; docs/cost.md gives the method.
 */
public final class Model {
  // AWS's published figures.
  private static final double LINK_BYTES_A_SECOND = 78e6;
  private static final double MEGABYTES_FOR_A_CORE = 1769;
  private static final double DISPATCH_SECONDS = 1.0 / 100;
  private static final double DATA_LATENCY = 0.1;
  private static final double SMALL_LATENCY = 0.03;

  // Assumed, and not billed.
  private static final double SANDBOX_SECONDS = 0.5;
  private static final double CALL_SECONDS = 0.1;
  private static final double MAP_STATE_SECONDS = 1;

  // Measured: processor time in a new JVM, before the first step and then in its first large task.
  // Most of the compiling is done while the task waits for the link, if it does.
  private static final double START_CPU = 1.6;
  private static final double FIRST_TASK_CPU = 0.7;
  private static final double COMPILE_CPU = 2;

  // Measured: each step's time and requests with no data.
  private static final double REQUEST_CPU = 0.003;
  private static final Usage SPLIT = new Usage(0.35, 1, 0, 4, 5);
  private static final Usage MAP = new Usage(1.0, 1, 0, 4, 2);
  private static final Usage SHUFFLE = new Usage(0.3, 1, 0, 4, 1);
  private static final Usage REDUCE = new Usage(0.4, 1, 0, 3, 2);
  private static final Usage COMMIT = new Usage(0.8, 1, 0, 10, 6);

  // How the engine talks to S3.
  private static final double PIECE_BYTES = 8 << 20;
  private static final double SMALL_RUN_BYTES = 256 << 10;
  private static final double BYTES_BEYOND_A_SHARE = 96 << 10;
  private static final double REQUESTS_AT_ONCE = 32;

  /** A task, which does {@code cpu} seconds of work while the link is busy, and the rest apart. */
  private record Work(double link, double cpu, Usage rest) {}

  private final Preview preview;
  private final Profile profile;
  private final double core;
  private double seconds;
  private Usage usage = Usage.EXECUTION;

  private Model(Preview preview, Stack stack) {
    this.preview = preview;
    this.profile = Profile.of(preview.pipeline());
    // A task works on one thread, so memory beyond one core's worth makes it no faster.
    this.core = Math.min(1, stack.memorySize() / MEGABYTES_FOR_A_CORE);
  }

  /** Every function starts cold, nothing fails, and the account allows the plan's concurrency. */
  public static Estimate estimate(Preview preview, Stack stack) {
    Model model = new Model(preview, stack);
    int reducers = model.run();
    return new Estimate(
        Duration.ofMillis(Math.round(model.seconds * 1000)),
        reducers,
        model.usage,
        Cost.of(model.usage, stack));
  }

  /** Plays the job through, and returns its last stage's reducers. */
  private int run() {
    double pages = Math.floor(preview.files().size() / 1000.0);
    seconds += SANDBOX_SECONDS;
    coordinate(SPLIT.plus(START_CPU / core + pages * DATA_LATENCY, 0, pages));
    fanOut(preview.tasks().stream().map(this::map).toList());

    int runs = preview.tasks().size();
    double bytes =
        preview.tasks().stream().mapToDouble(task -> profile.combined(unpacked(task))).sum();
    double result = Math.min(bytes, profile.combined((double) preview.input().estimatedBytes()));
    int stages = preview.pipeline().stages().size();
    coordinate(SHUFFLE.plus(waits(runs, SMALL_LATENCY), runs, 0));
    for (int stage = 1; stage <= stages; stage++) {
      int byRange = Site.rangeReducers((long) bytes);
      int reducers = stage == stages ? preview.reducers().orElse(byRange) : byRange;
      fanOut(
          Collections.nCopies(reducers, reduce(runs, bytes, bytes / reducers, result / reducers)));
      runs = reducers;
      bytes = result;
      if (stage < stages) {
        coordinate(SHUFFLE.plus(waits(runs, SMALL_LATENCY), runs, 0));
      }
    }
    coordinate(COMMIT.plus(3 * waits(runs, SMALL_LATENCY), runs, 2.0 * runs));
    return stages == 0 ? 0 : runs;
  }

  /** A mapper works while it reads, and writes its run afterwards. */
  private Work map(Assignment task) {
    double cpu = task.segments().size() * REQUEST_CPU;
    double reads = 0;
    for (Segment segment : task.segments()) {
      cpu += profile.mapping(segment.file(), unpacked(segment));
      reads += Math.ceil((double) (segment.end() - segment.start()) / PIECE_BYTES);
    }
    double reading =
        Math.max((double) task.bytes() / LINK_BYTES_A_SECOND, waits(reads, DATA_LATENCY));
    double run = profile.combined(unpacked(task));
    double writes = run <= PIECE_BYTES ? 1 : 2 + Math.ceil(run / PIECE_BYTES);
    return new Work(reading, cpu, MAP.plus(run / LINK_BYTES_A_SECOND, reads, writes));
  }

  /** A reducer finds its share of each run, then reads, merges and writes all at once. */
  private Work reduce(int runs, double shuffled, double share, double part) {
    double run = shuffled / runs;
    double reads = run <= SMALL_RUN_BYTES ? runs : 2.0 * runs;
    double fetched = run <= SMALL_RUN_BYTES ? shuffled : share + runs * BYTES_BEYOND_A_SHARE;
    double cpu = profile.merging(share, runs) + reads * REQUEST_CPU;
    double writes = 1 + Math.max(1, Math.ceil(part / PIECE_BYTES));
    return new Work(
        (fetched + part) / LINK_BYTES_A_SECOND,
        cpu,
        REDUCE.plus(waits(reads, DATA_LATENCY), reads, writes));
  }

  private void coordinate(Usage step) {
    seconds += CALL_SECONDS + step.seconds();
    usage = usage.plus(step);
  }

  /** Hands each task to the first function that is free. A function's first task starts it. */
  private void fanOut(List<Work> tasks) {
    PriorityQueue<Double> free = new PriorityQueue<>();
    for (int i = 0; i < tasks.size(); i++) {
      Work work = tasks.get(i);
      double cpu = work.cpu;
      double starting = 0;
      double start = i * DISPATCH_SECONDS;
      if (free.size() < preview.concurrency()) {
        // A short task ends before much of it has been compiled.
        cpu += Math.min(COMPILE_CPU, work.cpu);
        starting = START_CPU + Math.min(FIRST_TASK_CPU, work.cpu);
        start += SANDBOX_SECONDS;
      } else {
        start = Math.max(start, free.remove());
      }
      Usage task = work.rest.plus(starting / core + Math.max(work.link, cpu / core), 0, 0);
      free.add(start + CALL_SECONDS + task.seconds());
      usage = usage.plus(task).plus(Usage.TASK);
    }
    seconds += MAP_STATE_SECONDS + Collections.max(free);
    usage = usage.plus(Usage.ROUND);
  }

  private static double waits(double requests, double latency) {
    return Math.ceil(requests / REQUESTS_AT_ONCE) * latency;
  }

  private static double unpacked(Assignment task) {
    return task.segments().stream().mapToDouble(Model::unpacked).sum();
  }

  private static double unpacked(Segment segment) {
    return (double) (segment.end() - segment.start())
        * (double) segment.file().estimatedBytes()
        / (double) segment.file().size();
  }
}
