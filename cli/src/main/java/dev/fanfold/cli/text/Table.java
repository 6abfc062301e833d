package dev.fanfold.cli.text;

import dev.fanfold.engine.Printable;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in columns that line up. Every cell is made {@linkplain Printable printable}. */
public final class Table {
  private final String indent;
  private final List<List<String>> rows = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();

  public Table(String indent) {
    this.indent = indent;
  }

  /** The text, with spaces before it up to this width. */
  public static String right(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length())) + text;
  }

  public Table row(String... cells) {
    List<String> row = new ArrayList<>();
    for (String cell : cells) {
      String shown = Printable.line(cell);
      if (widths.size() == row.size()) {
        widths.add(0);
      }
      widths.set(row.size(), Math.max(widths.get(row.size()), shown.length()));
      row.add(shown);
    }
    rows.add(row);
    return this;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      text.append(indent);
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        text.append(cell);
        if (column < row.size() - 1) {
          text.append(" ".repeat(widths.get(column) - cell.length() + 2));
        }
      }
      text.append('\n');
    }
    return text.toString();
  }
}
