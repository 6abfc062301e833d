package dev.fanfold.hadoop.client;

import dev.fanfold.engine.Printable;

/** Messages on standard error. */
public final class Console {
  private Console() {}

  /** Prints a message, in which nothing from a job or its data can steer the terminal. */
  public static void say(String message) {
    System.err.println("fanfold: " + Printable.lines(message));
  }
}
