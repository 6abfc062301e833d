package dev.fanfold.bench;

import static dev.fanfold.bench.Programs.CORES;
import static dev.fanfold.bench.Queries.LINES;
import static dev.fanfold.bench.Queries.words;
import static dev.fanfold.bench.Workload.Order.WITHIN_PARTS;

import dev.fanfold.bench.input.Input;
import dev.fanfold.bench.input.Inputs;
import java.util.List;
import java.util.Optional;

/**
 * Every workload, with its peers and its targets.
 *
 * @param given the user's input, which then takes the place of each workload's own
 */
record Workloads(Inputs inputs, Programs programs, Input examplesJar, Optional<Input> given) {
  private static final String PATTERN = "[A-Z][a-z]*in[a-z]*";

  private static final String MAPPER = "tr ' ' '\\n'";
  private static final String REDUCER = "uniq -c";

  /** Generated text needs none of this: its spaces are ASCII, and it is in NFC. */
  private static final String[] AS_THE_PEERS_SPLIT = {"--words", "ascii"};

  List<Workload> all() {
    Input prose = inputs.prose(1000);
    Input shortProse = inputs.prose(300);
    Input levels = inputs.logLevels(500);
    return List.of(
        headline("prose", prose, LINES, Queries.SPARK_WORDS),
        headline("real", inputs.realText(1000), LINES, Queries.SPARK_WORDS)
            .comparedWith(AS_THE_PEERS_SPLIT),
        wordCount("distinct", inputs.distinctKeys(16)).against(duckDbWords(LINES), 2),
        wordCount("levels", levels).against(duckDbWords(LINES), 8),
        wordCount("csv", inputs.csvReviews(500), "--field", "text")
            .against(duckDbWords(Queries.CSV_FIELD), 1.5),
        wordCount("json", inputs.jsonReviews(500), "--field", "text")
            .against(duckDbWords(Queries.JSON_FIELD), 1.5),
        wordCount("gzip", inputs.gzipFiles(16, 500)).against(duckDbWords(LINES), 1.5),
        wordCount("zstd", inputs.zstdFiles(16, 300)).against(duckDbWords(LINES), 2),
        wordCount("bzip2", inputs.bzip2Files(16, 100))
            .against(sparkOnText(Queries.SPARK_WORDS), 2)
            .against(hadoopWords(), 2, WITHIN_PARTS),
        wordCount("small-files", inputs.smallFiles(20_000, 100))
            .against(duckDbWords(Queries.WHOLE_FILES), 2),
        wordCount("three-words", inputs.threeWords()).against(duckDbWords(LINES), 2),
        wordCount("scripts", inputs.cyrillicAndCjk(300)).against(duckDbWords(LINES), 2),
        wordCount("urls", inputs.urls(300)).against(duckDbWords(LINES), 2),
        wordCount("one-line", inputs.oneLine(200))
            .against(programs.duckDb(Queries.WORDS_OF_ONE_LINE), 2),
        wordCount("lower", shortProse, "--case", "lower")
            .against(duckDbWords(Queries.LOWER_CASE_LINES), 2),
        new Workload("letters", shortProse, programs.fanfold("wordcount", "--words", "letters"))
            .against(programs.duckDb(Queries.LETTERS), 2),
        wholeLines("whole", inputs.phrases(300)),
        wholeLines("whole-levels", levels),
        new Workload("grep", shortProse, programs.fanfold("grep", "--pattern", PATTERN))
            .against(programs.duckDb(Queries.matches(PATTERN)), 2),
        new Workload("sort", prose, programs.fanfold("sort"))
            .against(programs.gnuSort(), 2)
            .against(programs.hadoop("Sort", CORES), 3),
        example("api", prose, "PlainWordCount")
            .against(sparkOnText(Queries.SPARK_WORDS), 2)
            .against(hadoopWords(), 6, WITHIN_PARTS),
        example("aggregation", inputs.userVisits(examplesJar, 1000), "Aggregation")
            .against(
                programs.spark("csv", Queries.SPARK_VISITS_SCHEMA, Queries.SPARK_AGGREGATION), 2)
            .against(programs.hadoop("Aggregation", CORES), 6, WITHIN_PARTS),
        new Workload("hadoop-jar", prose, programs.fanfoldHadoop("WordCount"))
            .against(hadoopWords(), 3),
        new Workload("streaming", inputs.prose(100), programs.fanfoldStreaming(MAPPER, REDUCER))
            .against(programs.hadoopStreaming(MAPPER, REDUCER), 2, WITHIN_PARTS));
  }

  /** The word count for a text about which nothing is known. */
  Workload wordsOf(Input text) {
    return headline(
        "words", text, Queries.LINES_WITH_ANY_SPACES, Queries.SPARK_WORDS_WITH_ANY_SPACES);
  }

  private Workload headline(String name, Input input, String duckDbTable, String sparkQuery) {
    return wordCount(name, input)
        .against(duckDbWords(duckDbTable), 3)
        .against(sparkOnText(sparkQuery), 12)
        .against(hadoopWords(), 20, WITHIN_PARTS);
  }

  private Workload wordCount(String name, Input input, String... options) {
    var workload = new Workload(name, input, programs.fanfold("wordcount", options));
    return given.isPresent() ? workload.comparedWith(AS_THE_PEERS_SPLIT) : workload;
  }

  private Workload wholeLines(String name, Input input) {
    return new Workload(name, input, programs.fanfold("wordcount", "--words", "whole"))
        .against(programs.duckDb(Queries.WHOLE_LINES), 2);
  }

  private Workload example(String name, Input input, String job) {
    Input withJar =
        () -> {
          examplesJar.prepare();
          return input.prepare();
        };
    return new Workload(name, withJar, programs.fanfoldExample(job));
  }

  private Program duckDbWords(String table) {
    return programs.duckDb(words(table));
  }

  private Program sparkOnText(String query) {
    return programs.spark("text", "value STRING", query);
  }

  private Program hadoopWords() {
    return programs.hadoop("WordCount", CORES);
  }
}
