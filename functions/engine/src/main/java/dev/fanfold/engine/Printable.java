package dev.fanfold.engine;

import java.util.HexFormat;

/** Keeps words, names and messages from driving a terminal, or turning a line around. */
public final class Printable {
  private Printable() {}

  /** One line: every control character is spelt as an escape, as in JSON. */
  public static String line(String text) {
    return escape(text, "");
  }

  /** Like {@link #line}, but line feeds and tabs stay. JSON stays JSON of the same meaning. */
  public static String lines(String text) {
    return escape(text, "\n\t");
  }

  private static String escape(String text, String kept) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!controls(c) || kept.indexOf(c) >= 0) {
        shown.append(c);
      } else {
        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return shown.toString();
  }

  /** Control characters, line separators and the overrides of direction; not joiners. */
  private static boolean controls(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
