package dev.fanfold.bench;

import static dev.fanfold.bench.Program.INPUT;
import static dev.fanfold.bench.Program.OUTPUT;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How each engine is started, with every core and the settings that suit one machine. */
record Programs(Path repository, Path scratch) {
  static final int CORES = Runtime.getRuntime().availableProcessors();

  private static final String HADOOP_PACKAGE = "dev.fanfold.bench.hadoop.";

  Program fanfold(String job, String... options) {
    return launcher().with("run", job, INPUT, OUTPUT).with(options);
  }

  Program fanfoldExample(String job) {
    return launcher().with("run", "--jar", examplesJar().toString(), job, INPUT, OUTPUT);
  }

  /** The same jar and the same number of reducers as {@link #hadoop}, and none of its tuning. */
  Program fanfoldHadoop(String program) {
    return launcher()
        .with("hadoop", "jar", jar("hadoop").toString(), HADOOP_PACKAGE + program)
        .with("-Dmapreduce.job.reduces=" + CORES, INPUT, OUTPUT);
  }

  Program duckDb(String query) {
    return java(Engine.DUCKDB, "duckdb")
        .with("dev.fanfold.bench.duckdb.DuckDbQuery", query, INPUT, OUTPUT);
  }

  Program hadoop(String program, int reducers) {
    return localHadoop(HADOOP_PACKAGE + program, reducers).with(INPUT, OUTPUT);
  }

  Program hadoopStreaming(String mapper, String reducer) {
    return streaming(
        localHadoop("org.apache.hadoop.streaming.HadoopStreaming", CORES), mapper, reducer);
  }

  Program fanfoldStreaming(String mapper, String reducer) {
    return streaming(
        launcher().with("hadoop", "streaming", "-Dmapreduce.job.reduces=" + CORES),
        mapper,
        reducer);
  }

  private static Program streaming(Program engine, String mapper, String reducer) {
    return engine.with("-input", INPUT, "-output", OUTPUT, "-mapper", mapper, "-reducer", reducer);
  }

  private Program localHadoop(String mainClass, int reducers) {
    return java(Engine.HADOOP, "hadoop")
        .with("-XX:+UseParallelGC", "-XX:MaxRAMPercentage=50", mainClass)
        .with(
            "-Dmapreduce.job.reduces=" + reducers,
            "-Dmapreduce.local.map.tasks.maximum=" + CORES,
            "-Dmapreduce.local.reduce.tasks.maximum=" + CORES,
            "-Dmapreduce.task.io.sort.mb=32",
            "-Dmapreduce.task.io.sort.factor=100",
            "-Dmapreduce.client.progressmonitor.pollinterval=50",
            "-Dio.file.buffer.size=131072",
            "-Dhadoop.tmp.dir=" + scratch);
  }

  Program spark(String format, String schema, String query) {
    return java(Engine.SPARK, "spark")
        .with("-XX:+UseParallelGC", "-XX:MaxRAMPercentage=50")
        .with(
            "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED")
        .with("dev.fanfold.bench.spark.SparkQuery", format, schema, query, INPUT, OUTPUT)
        .withEnvironment("SPARK_LOCAL_IP", "127.0.0.1");
  }

  Program gnuSort() {
    return new Program(Engine.SORT, List.of("sort", "--parallel=" + CORES, "--buffer-size=50%"))
        .with("--temporary-directory", scratch.toString(), "--output", OUTPUT, INPUT)
        .withEnvironment("LC_ALL", "C");
  }

  Path examplesJar() {
    return repository.resolve("examples/target/fanfold-examples.jar");
  }

  private Program launcher() {
    return new Program(Engine.FANFOLD, List.of(repository.resolve("fanfold").toString()));
  }

  private Program java(Engine engine, String module) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    try {
      String libraries = Files.readString(jar(module).resolveSibling("classpath"));
      return new Program(engine, List.of(java, "-Djava.io.tmpdir=" + scratch))
          .with("-cp", jar(module) + File.pathSeparator + libraries);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path jar(String module) {
    return repository.resolve("bench/%s/target/fanfold-bench-%s.jar".formatted(module, module));
  }
}
