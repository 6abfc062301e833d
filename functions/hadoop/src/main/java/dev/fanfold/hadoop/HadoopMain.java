package dev.fanfold.hadoop;

import dev.fanfold.engine.BadRequestException;
import dev.fanfold.engine.JobFailedException;
import dev.fanfold.engine.Request;
import dev.fanfold.hadoop.client.Console;
import dev.fanfold.hadoop.client.Features;
import dev.fanfold.hadoop.client.Run;
import dev.fanfold.hadoop.client.Target;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.apache.hadoop.util.StringUtils;

/** The entry of {@code fanfold hadoop}. */
public final class HadoopMain {
  private static final int FAILED = 1;
  private static final int WRONG_REQUEST = 2;

  /** How Hadoop's input formats say that they met a folder where they wanted a file. */
  private static final Pattern FOLDER_IN_INPUT =
      Pattern.compile("No block locations in .*?path=(.*?); isDirectory=true");

  private static final String USAGE =
      """
      Usage: fanfold hadoop jar JAR [MAIN] ARGS...
             fanfold hadoop streaming -input IN -output OUT -mapper CMD [-reducer CMD]
                 [-combiner CMD] [-file FILE] [-numReduceTasks N] [-cmdenv NAME=VALUE] [-D NAME=VALUE]

      Runs a Hadoop program or streaming job unchanged: here, or on the stack in FANFOLD_STACK.
      docs/hadoop.md lists what is supported, and what replaces Hadoop's other commands.""";

  private HadoopMain() {}

  /**
   * Like Hadoop's launcher, this leaves the process to a driver's other threads when it returns.
   */
  public static void main(String[] args) {
    try {
      run(List.of(args));
    } catch (Throwable thrown) {
      System.exit(report(thrown));
    }
  }

  private static void run(List<String> args) throws Throwable {
    String command = args.isEmpty() ? "" : args.get(0);
    List<String> rest = args.stream().skip(1).toList();
    if (isHelp(command) || (rest.size() == 1 && isHelp(rest.get(0)))) {
      System.out.println(USAGE);
    } else if (command.equals("streaming")) {
      stream(rest);
    } else if (!command.equals("jar") || rest.isEmpty()) {
      throw new BadRequestException("hadoop takes 'jar JAR' or 'streaming'\n" + USAGE);
    } else if (new File(rest.get(0)).getName().matches("hadoop-streaming.*\\.jar")) {
      stream(rest.subList(1, rest.size()));
    } else {
      JarCommand.run(rest.get(0), rest.subList(1, rest.size()));
    }
  }

  private static boolean isHelp(String argument) {
    return Set.of("--help", "-help", "-h").contains(argument);
  }

  private static void stream(List<String> args) throws IOException {
    Request request = StreamingOptions.parse(args);
    Features.checkInputs(request);
    if (Run.start(Target.fromEnvironment(), request, "streaming").await().summary() == null) {
      System.exit(FAILED);
    }
  }

  /** A wrong request is told by its message alone, however the driver wrapped it. */
  private static int report(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadRequestException
          || cause instanceof org.apache.hadoop.mapred.FileAlreadyExistsException
          || cause instanceof InvalidInputException
          || cause instanceof org.apache.hadoop.mapred.InvalidInputException
          || cause instanceof InvalidJobConfException
          || cause instanceof UnsupportedFileSystemException) {
        Console.say(String.valueOf(cause.getMessage()));
        return WRONG_REQUEST;
      }
      Matcher folder = FOLDER_IN_INPUT.matcher(String.valueOf(cause.getMessage()));
      if (folder.lookingAt()) {
        Console.say(Features.folderInInput(folder.group(1)));
        return WRONG_REQUEST;
      }
    }
    Console.say(
        thrown instanceof JobFailedException
            ? String.valueOf(thrown.getMessage())
            : "the driver threw " + StringUtils.stringifyException(thrown).stripTrailing());
    return FAILED;
  }
}
