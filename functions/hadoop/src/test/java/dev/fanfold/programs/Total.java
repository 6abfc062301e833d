package dev.fanfold.programs;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Adds up the lengths of all lines, under no key. */
public final class Total extends Program {
  public static class Lengths extends Mapper<Object, Text, NullWritable, IntWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(NullWritable.get(), new IntWritable(line.getLength()));
    }
  }

  @Override
  protected void configure(Job job) {
    job.setMapperClass(Lengths.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(IntSumReducer.class);
    pairs(job, NullWritable.class, IntWritable.class);
  }
}
