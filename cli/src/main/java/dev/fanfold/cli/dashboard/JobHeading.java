package dev.fanfold.cli.dashboard;

import dev.fanfold.cli.report.JobText;
import dev.fanfold.cli.text.Units;
import dev.fanfold.engine.Printable;
import dev.fanfold.engine.Values;
import dev.fanfold.engine.status.JobStatus;

/** A job's row in the list, and the top of its page. */
record JobHeading(
    String id,
    String name,
    String state,
    String started,
    String finished,
    String duration,
    String inputs) {
  private static final String NONE = "–";

  static JobHeading of(JobStatus status) {
    Long endedAt = status.endedAt();
    Long millis = status.millis();
    return new JobHeading(
        status.id(),
        Printable.line(status.info().request().job()),
        Values.spelling(status.state()),
        Units.time(status.info().startedAt()),
        endedAt == null ? NONE : Units.time(endedAt),
        millis == null ? NONE : Units.duration(millis),
        Printable.line(JobText.inputs(status.info().request().inputs())));
  }
}
