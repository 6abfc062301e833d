package dev.fanfold.bench.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fanfold.aws.Connection;
import dev.fanfold.aws.s3.S3Store;
import dev.fanfold.bench.input.Inputs;
import dev.fanfold.engine.Json;
import dev.fanfold.engine.Request;
import dev.fanfold.engine.store.Location;
import dev.fanfold.engine.store.Store;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;

/** Puts S3Proxy and the link on one core, and runs each workload in a new JVM on another. */
public final class Rig implements AutoCloseable {
  static final Location BUCKET = new Location("bench", "");
  static final double LINK_MEGABYTES = 78;

  private static final String PASSWORD = "loopback";
  private static final Path TOOLS = Path.of(System.getProperty("java.home"), "bin");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private final List<Process> servers = new ArrayList<>();
  private final Path folder;
  private final Path keys;
  private final int s3Port = freePort();
  private final int linkPort = freePort();

  private Rig(Path folder) throws IOException {
    this.folder = folder;
    this.keys = folder.resolve("link.p12");
  }

  /** Takes a folder for the inputs, which are kept, and the workloads' names; all by default. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 0) {
      throw new IllegalArgumentException("name a folder for the inputs");
    }
    Path repository = Path.of(System.getProperty("fanfold.repository"));
    Path data = Files.createDirectories(Path.of(args[0]).toAbsolutePath());
    List<String> chosen = List.of(args).subList(1, args.length);
    List<Workload> workloads = Workload.all(new Inputs(repository, data, 1), repository);
    List<String> names = workloads.stream().map(Workload::name).toList();
    if (!names.containsAll(chosen)) {
      throw new IllegalArgumentException("the workloads are " + names);
    }
    String flags = deployedFlags(repository.resolve("infra/template.yaml"));
    try (Rig rig = new Rig(Files.createDirectories(data.resolve("s3")))) {
      rig.start(repository.resolve("functions/aws/target/s3proxy.jar"));
      for (Workload workload : workloads) {
        if (chosen.isEmpty() || chosen.contains(workload.name())) {
          rig.measure(workload, flags);
        }
      }
    }
  }

  /** The JVM settings of the functions in a stack. */
  private static String deployedFlags(Path template) throws IOException {
    return Pattern.compile("-XX:\\w+=\\w+")
        .matcher(Files.readString(template))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.joining(" "));
  }

  private void start(Path s3proxy) throws IOException, InterruptedException {
    Files.createDirectories(folder.resolve("buckets").resolve(BUCKET.bucket()));
    Files.deleteIfExists(keys);
    await(
        new ProcessBuilder(
                TOOLS.resolve("keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=link",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                keys.toString(),
                "-storepass",
                PASSWORD)
            .redirectError(ProcessBuilder.Redirect.DISCARD));
    Path settings =
        Files.writeString(
            folder.resolve("s3proxy.properties"),
            """
            s3proxy.endpoint=http://127.0.0.1:%d
            s3proxy.authorization=none
            jclouds.provider=filesystem-nio2
            jclouds.identity=test
            jclouds.credential=test
            jclouds.filesystem.basedir=%s
            """
                .formatted(s3Port, folder.resolve("buckets")));
    serve(s3Port, java(1, "-DLOG_LEVEL=error", "-jar", s3proxy, "--properties", settings));
    serve(
        linkPort,
        java(
            1,
            "-Djavax.net.ssl.keyStore=" + keys,
            "-Djavax.net.ssl.keyStorePassword=" + PASSWORD,
            "-cp",
            CLASS_PATH,
            Link.class.getName(),
            linkPort,
            s3Port,
            LINK_MEGABYTES));
  }

  private void measure(Workload workload, String flags) throws IOException, InterruptedException {
    Store direct =
        new S3Store(
            new Connection(
                Optional.of(URI.create("http://127.0.0.1:" + s3Port)),
                () -> Region.US_EAST_1,
                () -> AwsBasicCredentials.create("test", "test"),
                Duration.ofMinutes(2)));
    Request request = workload.request(direct);
    ProcessBuilder function =
        java(
            0,
            "-Xmx1500m",
            "-Djavax.net.ssl.trustStore=" + keys,
            "-Djavax.net.ssl.trustStorePassword=" + PASSWORD,
            "-cp",
            CLASS_PATH,
            Instance.class.getName(),
            folder.resolve("scratch"),
            new String(Json.write(request), UTF_8));
    function.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    function
        .environment()
        .putAll(
            Map.of(
                "AWS_ENDPOINT_URL",
                "https://127.0.0.1:" + linkPort,
                "AWS_REGION",
                "us-east-1",
                "AWS_ACCESS_KEY_ID",
                "test",
                "AWS_SECRET_ACCESS_KEY",
                "test",
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "JAVA_TOOL_OPTIONS",
                flags));
    System.out.println("\n" + workload.name());
    await(function);
    direct.deleteFolder(BUCKET.resolve("work"));
  }

  private static ProcessBuilder java(int core, Object... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "taskset",
                "-c",
                Integer.toString(core),
                TOOLS.resolve("java").toString(),
                "-XX:+UseSerialGC"));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    return new ProcessBuilder(command).inheritIO();
  }

  private void serve(int port, ProcessBuilder server) throws IOException, InterruptedException {
    Process process = server.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    servers.add(process);
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException e) {
        // It is not listening yet.
      }
    }
    throw new IOException("a server did not start: " + server.command());
  }

  private static void await(ProcessBuilder command) throws IOException, InterruptedException {
    if (command.start().waitFor() != 0) {
      throw new IOException("a process failed; its own message is above");
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  @Override
  public void close() {
    servers.forEach(Process::destroy);
  }
}
