package dev.fanfold.cli.dashboard;

import dev.fanfold.cli.report.Incident;
import dev.fanfold.cli.report.JobText;
import dev.fanfold.cli.report.RoundText;
import dev.fanfold.cli.text.Units;
import dev.fanfold.cli.venue.Venue;
import dev.fanfold.engine.Printable;
import dev.fanfold.engine.Request;
import dev.fanfold.engine.record.Failure;
import dev.fanfold.engine.record.JobRecord;
import dev.fanfold.engine.record.Summary;
import dev.fanfold.engine.status.JobStatus;
import dev.fanfold.engine.status.JobWatch;
import dev.fanfold.engine.status.RoundStatus;
import dev.fanfold.engine.status.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job's page shows. A section with nothing to show is null. */
record JobPage(
    JobHeading job,
    List<Fact> facts,
    @Nullable Fault cause,
    List<Round> rounds,
    @Nullable Timeline timeline,
    @Nullable Faults faults,
    @Nullable ResultView result) {
  private static final int FAULTS_SHOWN = 50;

  record Fact(String label, String value) {}

  record Round(String name, String percent, String detail) {}

  record Fault(String time, String task, String message, @Nullable String trace) {
    static Fault of(Incident incident) {
      String trace = incident.trace();
      return new Fault(
          Units.time(incident.at()),
          incident.task(),
          Printable.line(incident.message()),
          trace == null ? null : Printable.lines(trace));
    }
  }

  record Faults(String total, List<Fault> latest) {}

  static JobPage read(Venue venue, JobStatus status, JobWatch watch) throws IOException {
    JobRecord record = venue.runner().record(status.id());
    List<Span> spans = watch.timeline(status);
    List<Incident> incidents = Incident.all(record, watch, status, spans);
    List<Fault> latest =
        incidents.stream()
            .skip(Math.max(0, incidents.size() - FAULTS_SHOWN))
            .map(Fault::of)
            .toList();
    Failure failure = status.outcome().failure();
    Summary summary = status.outcome().summary();
    return new JobPage(
        JobHeading.of(status),
        facts(venue, status, record),
        failure == null
            ? null
            : Fault.of(
                new Incident(status.outcome().at(), "job", failure.message(), failure.trace())),
        watch.rounds().stream().map(round -> round(round, status)).toList(),
        spans.isEmpty() ? null : Timeline.of(spans),
        incidents.isEmpty() ? null : new Faults(Units.number(incidents.size()), latest),
        summary == null ? null : ResultView.read(venue, status, summary));
  }

  private static Round round(RoundStatus round, JobStatus status) {
    String detail =
        status.state().ended()
            ? RoundText.tasks(round) + ", " + Units.bytes(round.bytes())
            : RoundText.detail(round);
    return new Round(round.name(), RoundText.percent(round), detail);
  }

  private static List<Fact> facts(Venue venue, JobStatus status, JobRecord record)
      throws IOException {
    Request request = status.info().request();
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("Input", Printable.line(JobText.inputs(request.inputs()))));
    facts.add(new Fact("Output", Printable.line(venue.output(status.info()).toString())));
    String options =
        Stream.concat(
                request.parameters().entrySet().stream(), request.options().entrySet().stream())
            .flatMap(
                option ->
                    option.getValue().stream()
                        .map(
                            value ->
                                "--" + option.getKey() + (value.equals("true") ? "" : " " + value)))
            .collect(Collectors.joining(" "));
    if (!options.isEmpty()) {
      facts.add(new Fact("Options", Printable.line(options)));
    }
    Summary summary = status.outcome().summary();
    if (summary != null) {
      facts.add(new Fact("Read", JobText.input(summary)));
      facts.add(new Fact("Wrote", JobText.output(summary)));
      summary
          .manifest()
          .tolerated()
          .forEach(place -> facts.add(new Fact("Tolerated", Printable.line(place))));
    }
    facts.add(new Fact("Retries", Units.number(JobWatch.retries(record))));
    if (status.state().ended()) {
      venue.bill(status.id()).ifPresent(bill -> facts.add(new Fact("Cost", JobText.bill(bill))));
    }
    return facts;
  }
}
