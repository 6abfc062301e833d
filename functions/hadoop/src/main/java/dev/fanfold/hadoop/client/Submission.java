package dev.fanfold.hadoop.client;

import dev.fanfold.engine.Option;
import dev.fanfold.engine.Request;
import dev.fanfold.engine.store.Location;
import dev.fanfold.hadoop.store.StoreFileSystem;
import dev.fanfold.hadoop.task.AbsentFileSystem;
import dev.fanfold.hadoop.task.HadoopJob;
import dev.fanfold.hadoop.task.JobSpec;
import dev.fanfold.hadoop.task.ShippedFiles;
import dev.fanfold.hadoop.task.SplitTable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.util.StringUtils;

/** A job that Hadoop's client has staged in a folder, on its way to being a request. */
final class Submission implements Closeable {
  /** Classes from each jar that a worker needs besides the user's, in the order of their search. */
  private static final List<String> LIBRARIES =
      List.of(
          HadoopJob.class.getName(),
          Configuration.class.getName(),
          "org.apache.hadoop.shaded.com.ctc.wstx.stax.WstxInputFactory",
          "org.slf4j.Logger",
          "org.slf4j.nop.NOPServiceProvider",
          "org.apache.commons.logging.Log",
          "org.apache.log4j.Logger");

  private final org.apache.hadoop.fs.Path staged;
  private final Path folder;
  private final Driver driver;
  private final JobConf conf = new JobConf(/* loadDefaults= */ false);
  private final JobContext job;
  private final List<JobSpec.Split> splits;
  private final CacheLinks links = new CacheLinks();

  /** Reads and checks the job, with the driver's classes as the thread's. */
  Submission(JobID id, org.apache.hadoop.fs.Path staged, Driver driver) throws IOException {
    this.staged = staged;
    this.folder = StoreFileSystem.locate(staged).path();
    this.driver = driver;
    conf.addResource(JobSubmissionFiles.getJobConfPath(staged));
    conf.set(MRJobConfig.ID, id.toString());
    this.job = new JobContextImpl(conf, id);
    Features.check(conf);
    this.splits = Splits.read(staged, conf);
  }

  JobConf conf() {
    return conf;
  }

  Run start(Target target) throws IOException {
    List<String> inputs =
        splits.isEmpty()
            ? List.of(Files.createDirectory(folder.resolve("no-input")).toString())
            : Splits.inputs(splits, job);
    Request request =
        Request.of(HadoopJob.NAME, inputs, locate(FileOutputFormat.getOutputPath(job)).toString());
    if (conf.getNumReduceTasks() > 0) {
      request = request.with(Option.REDUCERS.spelling(), conf.getNumReduceTasks());
    }
    if (FileOutputFormat.getCompressOutput(job)) {
      request = Features.compressed(request, conf.getTrimmed(FileOutputFormat.COMPRESS_CODEC));
    }

    List<String> jars = jars(target.place());
    List<URI> cache = cacheFiles();
    if (target.place() == JobSpec.Place.DRIVER) {
      linkHere(cache);
    } else {
      request = ship(request, jars, cache);
    }
    // The job's record is no place for secrets, and S3 is reached by the usual AWS settings.
    conf.getValByRegex("^fs\\.s3.*(\\.key|[kK]eyId|AccessKey|token|password)$")
        .keySet()
        .forEach(conf::unset);
    Path spec =
        Files.write(
            folder.resolve("spec"),
            new JobSpec(conf, SplitTable.of(splits), jars, target.place()).toBytes());
    return Run.start(target, request.with(HadoopJob.SPEC, spec), conf.getJobName());
  }

  @Override
  public void close() throws IOException {
    links.close();
    FileUtil.fullyDelete(folder.toFile());
  }

  /** The driver's class path, the job's jar, and what -libjars or addFileToClassPath added. */
  private List<String> jars(JobSpec.Place place) throws IOException {
    Set<String> jars = new LinkedHashSet<>(driver.classPath());
    if (conf.getJar() != null) {
      Path jar = onDisk(new org.apache.hadoop.fs.Path(conf.getJar()));
      if (Files.mismatch(jar, Path.of(driver.classPath().get(0))) >= 0) {
        jars.add(jar.toString());
      }
    }
    for (String added : conf.getStringCollection(MRJobConfig.CLASSPATH_FILES)) {
      jars.add(onDisk(new org.apache.hadoop.fs.Path(added)).toString());
    }
    jars.removeIf(entry -> place == JobSpec.Place.STACK && new File(entry).isDirectory());
    return List.copyOf(jars);
  }

  /** The job's cache files, without the wildcard that stands for its -libjars. */
  private List<URI> cacheFiles() throws IOException {
    URI[] all = job.getCacheFiles();
    if (all == null) {
      return List.of();
    }
    URI[] files =
        Stream.of(all).filter(file -> !file.getPath().endsWith("/libjars/*")).toArray(URI[]::new);
    conf.unset(MRJobConfig.CACHE_FILES);
    if (files.length > 0) {
      conf.set(MRJobConfig.CACHE_FILES, StringUtils.uriToString(files));
    }
    return List.of(files);
  }

  private void linkHere(List<URI> cache) throws IOException {
    List<String> local = new ArrayList<>();
    for (URI file : cache) {
      Path copy = onDisk(pathOf(file));
      links.add(ShippedFiles.linkName(file), copy);
      local.add(copy.toString());
    }
    if (!local.isEmpty()) {
      conf.set(MRJobConfig.CACHE_LOCALFILES, String.join(",", local));
    }
  }

  private Request ship(Request request, List<String> jars, List<URI> cache) throws IOException {
    List<Location> files = new ArrayList<>();
    for (URI file : cache) {
      files.add(locate(pathOf(file)));
    }
    Set<String> all = new LinkedHashSet<>();
    for (String library : LIBRARIES) {
      try {
        Class<?> type = Class.forName(library, false, Submission.class.getClassLoader());
        all.add(
            new File(type.getProtectionDomain().getCodeSource().getLocation().toURI()).getPath());
      } catch (ClassNotFoundException | URISyntaxException e) {
        throw new IllegalStateException("Fanfold's installation lacks the jar of " + library, e);
      }
    }
    // The worker takes the last jars for the user's, so none of them may be left out.
    all.removeAll(jars);
    all.addAll(jars);
    conf.set(FileSystem.FS_DEFAULT_NAME_KEY, "file:///");
    conf.set("fs.s3.impl", AbsentFileSystem.class.getName());
    conf.set("fs.s3a.impl", AbsentFileSystem.class.getName());
    return request.withJars(List.copyOf(all)).with(HadoopJob.CACHE, files.toArray());
  }

  private static org.apache.hadoop.fs.Path pathOf(URI file) {
    return new org.apache.hadoop.fs.Path(file.getScheme(), file.getAuthority(), file.getPath());
  }

  /** Hadoop names what it has staged by a bare path, even where the default file system is S3. */
  private Location locate(org.apache.hadoop.fs.Path path) throws IOException {
    boolean isStaged = path.toString().startsWith(folder + "/");
    return StoreFileSystem.locate(
        (isStaged ? staged : path).getFileSystem(conf).makeQualified(path));
  }

  private Path onDisk(org.apache.hadoop.fs.Path path) throws IOException {
    Location location = locate(path);
    if (location.local()) {
      return location.path();
    }
    Path copy = Files.createTempDirectory(folder, "copy").resolve(path.getName());
    path.getFileSystem(conf)
        .copyToLocalFile(false, path, new org.apache.hadoop.fs.Path(copy.toUri()), true);
    return copy;
  }
}
