package dev.fanfold.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * UTF-8 read as if it were ASCII, a char for each byte. It remembers whether that was ever untrue
 * of a byte that was read; until then, a reader has seen just what decoding would have shown it.
 */
final class AsciiView implements CharSequence {
  private byte[] bytes = {};
  private int seen;

  void set(byte[] utf8) {
    bytes = utf8;
    seen = 0;
  }

  byte[] array() {
    return bytes;
  }

  boolean misread() {
    return seen < 0;
  }

  /** The char that begins at this byte; for any character of two chars, some high surrogate. */
  char decodeAt(int at) {
    int first = bytes[at];
    if (first >= 0) {
      return (char) first;
    }
    int following = Integer.numberOfLeadingZeros(~(first << 24)) - 1;
    int c = first & 0x3F >> following;
    for (int i = 1; i <= following; i++) {
      c = c << 6 | (bytes[at + i] & 0x3F);
    }
    return Character.isBmpCodePoint(c) ? (char) c : Character.MIN_HIGH_SURROGATE;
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
    seen |= bytes[index];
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
