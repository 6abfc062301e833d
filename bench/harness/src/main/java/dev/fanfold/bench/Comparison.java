package dev.fanfold.bench;

import dev.fanfold.bench.Workload.Peer;
import dev.fanfold.bench.input.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** Times workloads in alternating runs, and reports each beside its peers. */
final class Comparison {
  private record Subject(Program program, Path input) {}

  private final Runner runner;
  private final Report report;
  private final Set<Engine> engines;
  private final int runs;
  private final int slowRuns;

  /** Several workloads have the same peer on the same input. It is measured for the first. */
  private final Map<Subject, Trial> peerTrials = new HashMap<>();

  Comparison(Runner runner, Report report, Set<Engine> engines, int runs, int slowRuns) {
    this.runner = runner;
    this.report = report;
    this.engines = engines;
    this.runs = runs;
    this.slowRuns = slowRuns;
  }

  void measure(Workload workload) throws IOException, InterruptedException {
    Path input = workload.input().prepare();
    List<Peer> peers =
        workload.peers().stream().filter(p -> engines.contains(p.program().engine())).toList();

    // This run's time is not used: the launcher may have to build.
    var compared = new Trial(workload.compared(), input);
    compared.runIfFewerThan(1, runner);
    var fanfold = new Trial(workload.timed(), input);
    for (int round = 0; round < runs; round++) {
      fanfold.runIfFewerThan(runs, runner);
      for (Peer peer : peers) {
        trial(peer, input)
            .runIfFewerThan(peer.program().engine().isSlow() ? slowRuns : runs, runner);
      }
    }

    Trial checked = workload.compared().equals(workload.timed()) ? fanfold : compared;
    OptionalDouble seconds = fanfold.median();
    var own = new Report.Entry(workload.name(), Folders.size(input), seconds);
    if (peers.isEmpty()) {
      report.alone(own);
    }
    for (Peer peer : peers) {
      Trial trial = trial(peer, input);
      Optional<Boolean> agrees =
          checked.output().flatMap(ours -> trial.output().map(its -> peer.agrees(its, ours)));
      report.beside(own, peer, trial.median(), agrees);
    }
  }

  private Trial trial(Peer peer, Path input) {
    return peerTrials.computeIfAbsent(
        new Subject(peer.program(), input), subject -> new Trial(peer.program(), input));
  }
}
