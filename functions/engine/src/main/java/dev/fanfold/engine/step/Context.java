package dev.fanfold.engine.step;

import dev.fanfold.api.SideFile;
import dev.fanfold.api.stage.Pipeline;
import dev.fanfold.engine.Request;
import dev.fanfold.engine.Values;
import dev.fanfold.engine.collect.PagePool;
import dev.fanfold.engine.job.Counters;
import dev.fanfold.engine.job.JobCode;
import dev.fanfold.engine.job.JobLoader;
import dev.fanfold.engine.job.StoredFile;
import dev.fanfold.engine.output.StagedPart;
import dev.fanfold.engine.record.Assignment;
import dev.fanfold.engine.record.Assignments;
import dev.fanfold.engine.record.Failure;
import dev.fanfold.engine.record.InputSummary;
import dev.fanfold.engine.record.JobRecord;
import dev.fanfold.engine.record.Outcome;
import dev.fanfold.engine.record.Receipt;
import dev.fanfold.engine.record.RoundId;
import dev.fanfold.engine.record.RoundPlan;
import dev.fanfold.engine.record.Step;
import dev.fanfold.engine.record.TaskId;
import dev.fanfold.engine.record.Totals;
import dev.fanfold.engine.store.Location;
import dev.fanfold.engine.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the steps of one attempt share. */
record Context(
    Worker worker,
    JobLoader loader,
    PagePool pages,
    KnownAssignments assignments,
    JobRecord record,
    Meter meter) {
  Store store() {
    return worker.store();
  }

  JobCode code(Request request) throws IOException {
    return loader.find(request.job(), request.jars());
  }

  /** Defines the job on the copies of its side files. */
  Pipeline define(Request request, Counters counters) throws IOException {
    return code(request)
        .define(request.parameters(), parameter -> sideFiles(request, parameter), counters);
  }

  private List<SideFile> sideFiles(Request request, String parameter) {
    List<SideFile> files = new ArrayList<>();
    for (String given : new Values(request.parameters()).all(parameter)) {
      files.add(
          new StoredFile(
              store(), record.sideFile(parameter, files.size()), Location.parse(given).name()));
    }
    return files;
  }

  /** Throws if the epoch has been failed or killed, so that no more is spent on it. */
  void checkNotStopped(int epoch) throws IOException {
    Optional<Outcome> decided = record.decision(epoch);
    if (decided.isPresent() && decided.get().state().ended()) {
      throw decided.get().toException();
    }
  }

  /** The receipts of all these tasks of a plan. A task that has none fails the job. */
  List<Receipt> receipts(RoundPlan plan, List<TaskId> tasks) throws IOException {
    List<Receipt> receipts = new ArrayList<>();
    List<TaskId> missing = new ArrayList<>();
    List<Optional<Receipt>> found = record.receipts(tasks);
    for (int i = 0; i < tasks.size(); i++) {
      if (found.get(i).isPresent()) {
        receipts.add(found.get(i).get());
      } else {
        missing.add(tasks.get(i));
      }
    }
    if (!missing.isEmpty()) {
      Optional<Failure> cause = Failures.recorded(record, missing);
      throw cause.isPresent()
          ? cause.get().toException()
          : Failures.silent(plan.step(), missing.get(0));
    }
    return receipts;
  }

  /** The assignments of the job's first round, which name every file and where it was cut. */
  List<Assignment> originalAssignments(RoundPlan known) throws IOException {
    boolean first = known.id().epoch() == 0 && known.id().round() == 0;
    RoundPlan plan = first ? known : record.plan(new RoundId(record.id(), 0, 0));
    return assignments.read(record, plan, 0, plan.tasks());
  }

  /** A plan for map tasks, which follows those that are {@code mapped} already. */
  RoundPlan mapPlan(
      RoundId id,
      Request request,
      InputSummary input,
      List<Assignment> tasks,
      List<TaskId> mapped,
      List<String> warnings)
      throws IOException {
    long bytes = 0;
    for (Assignment task : tasks) {
      bytes += task.bytes();
    }
    Assignments stored = assignments.write(record, id, tasks);
    return new RoundPlan(
        id,
        request,
        input,
        Step.MAP,
        0,
        tasks.size(),
        bytes,
        stored,
        null,
        mapped,
        List.of(),
        Totals.NONE,
        warnings,
        meter.read());
  }

  /** Throws away what a task wrote. */
  void discard(Request request, Receipt receipt) throws IOException {
    if (receipt.run() != null) {
      store().delete(List.of(Location.parse(receipt.run().location())));
    }
    if (receipt.part() != null) {
      store().discard(partLocation(request, receipt.part()), receipt.part().token());
    }
  }

  static Location partLocation(Request request, StagedPart staged) {
    return Location.parse(request.output()).resolve(staged.part().name());
  }
}
