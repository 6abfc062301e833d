package dev.fanfold.programs;

import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Counts each line 400,000 times, from four threads that take no lock of their own. */
public final class Threads extends WordCount {
  public static class Together extends Mapper<Object, Text, Text, IntWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      Callable<Void> writer =
          () -> {
            for (int i = 0; i < 100_000; i++) {
              context.write(line, new IntWritable(1));
            }
            return null;
          };
      ExecutorService pool = Executors.newCachedThreadPool();
      try {
        for (Future<Void> done : pool.invokeAll(Collections.nCopies(4, writer))) {
          done.get();
        }
      } catch (ExecutionException e) {
        throw new IOException(e);
      } finally {
        pool.shutdown();
      }
    }
  }

  @Override
  protected void configure(Job job) throws Exception {
    super.configure(job);
    job.setMapperClass(Together.class);
  }
}
