package dev.fanfold.bench;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A command that reads one path and writes another.
 *
 * @param arguments with {@link #INPUT} and {@link #OUTPUT} standing for the two paths
 */
record Program(Engine engine, List<String> arguments, Map<String, String> environment) {
  static final String INPUT = "<input>";
  static final String OUTPUT = "<output>";

  Program(Engine engine, List<String> arguments) {
    this(engine, arguments, Map.of());
  }

  Program with(String... more) {
    return new Program(
        engine, Stream.concat(arguments.stream(), Stream.of(more)).toList(), environment);
  }

  Program withEnvironment(String name, String value) {
    return new Program(engine, arguments, Map.of(name, value));
  }

  /** The jars of a peer that runs on the JVM. */
  List<Path> classPath() {
    int at = arguments.indexOf("-cp");
    return at < 0
        ? List.of()
        : Stream.of(arguments.get(at + 1).split(File.pathSeparator, -1)).map(Path::of).toList();
  }

  List<String> command(Path input, Path output) {
    Map<String, String> paths = Map.of(INPUT, input.toString(), OUTPUT, output.toString());
    return arguments.stream().map(argument -> paths.getOrDefault(argument, argument)).toList();
  }
}
