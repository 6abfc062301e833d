package dev.fanfold.engine.format;

/**
 * A tally met a token that is not UTF-8, and cannot tell where it came from. The map task reads its
 * input again, checking every byte, to fail with the file and the place.
 */
public final class MalformedTokenException extends RuntimeException {
  private static final long serialVersionUID = 1;
}
