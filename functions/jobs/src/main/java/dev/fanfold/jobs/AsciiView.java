package dev.fanfold.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * UTF-8 read as if it were ASCII, a char for each byte. It remembers whether that was ever untrue
 * of a byte that was read; until then, a reader has seen just what decoding would have shown it.
 */
final class AsciiView implements CharSequence {
  /** A reader that has misread this often is stopped, since its work will be thrown away. */
  private static final int MOST_MISREADS = 256;

  /** Thrown by {@link #charAt} to stop a reader. */
  static final class MisreadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MisreadException() {
      super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }
  }

  private byte[] bytes = {};
  private int misreads;

  void set(byte[] utf8) {
    bytes = utf8;
    misreads = 0;
  }

  byte[] array() {
    return bytes;
  }

  boolean misread() {
    return misreads > 0;
  }

  String decodeFrom(int at) {
    return new String(bytes, at, bytes.length - at, UTF_8);
  }

  @Override
  public int length() {
    return bytes.length;
  }

  @Override
  public char charAt(int index) {
    if (bytes[index] < 0 && ++misreads > MOST_MISREADS) {
      throw new MisreadException();
    }
    return (char) (bytes[index] & 0xFF);
  }

  @Override
  public String subSequence(int start, int end) {
    return new String(bytes, start, end - start, ISO_8859_1);
  }

  @Override
  public String toString() {
    return subSequence(0, bytes.length);
  }
}
