package dev.fanfold.api.stage;

/** Single characters of UTF-8, for loops that cannot afford a String. Nothing here checks it. */
public final class CodePoints {
  private CodePoints() {}

  /** The bytes of the character that begins with this one. */
  public static int size(byte first) {
    return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~(first << 24));
  }

  /** The character that begins at {@code bytes[at]}. */
  public static int at(byte[] bytes, int at) {
    int first = bytes[at];
    if (first >= 0) {
      return first;
    }
    int size = size(bytes[at]);
    int codePoint = first & (0x7F >> size);
    for (int i = 1; i < size; i++) {
      codePoint = codePoint << 6 | (bytes[at + i] & 0x3F);
    }
    return codePoint;
  }
}
