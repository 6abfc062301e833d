package dev.fanfold.programs;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** A word count that is changed in the way that the setting {@code way} names. */
@SuppressWarnings("SameNameButDifferent") // Mappers and reducers each have a Context.
public final class Awkward extends WordCount {
  public static class KeepsOutputs extends Sum {
    MultipleOutputs<Text, IntWritable> outputs;
  }

  public static class MakesOutputs extends Sum {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      new MultipleOutputs<>(context).write(new Text("lost"), new IntWritable(1), "side");
    }
  }

  public static class Throws extends Words {
    @Override
    protected void map(Object offset, Text line, Context context) {
      throw new IllegalStateException("no \u001b[31m \u202egood");
    }
  }

  @Override
  protected void configure(Job job) throws Exception {
    super.configure(job);
    switch (getConf().get("way")) {
      case "sequence-input" -> job.setInputFormatClass(SequenceFileInputFormat.class);
      case "sequence-output" -> job.setOutputFormatClass(SequenceFileOutputFormat.class);
      case "keeps-outputs" -> job.setReducerClass(KeepsOutputs.class);
      case "makes-outputs" -> job.setReducerClass(MakesOutputs.class);
      case "throws" -> job.setMapperClass(Throws.class);
      case "wrong-type" -> job.setMapOutputValueClass(LongWritable.class);
      default -> throw new IllegalArgumentException(getConf().get("way"));
    }
  }
}
