package dev.fanfold.engine.format.text;

import dev.fanfold.api.stage.Slice;
import dev.fanfold.engine.format.TextSink;
import java.io.IOException;

/**
 * Plain text for a tally, which needs no whole lines. There is a boundary after every byte that the
 * sink says separates tokens, so even one huge line is shared among tasks.
 */
public final class Tokens {
  /** A file in another encoding nearly always shows that so soon, and is refused at once. */
  private static final int ALWAYS_CHECKED = 4096;

  private final Scan scan;
  private final Window window;
  private final TextSink sink;

  private final long checkedUntil;

  public Tokens(Scan scan, TextSink sink, TextSink.Checker checker) {
    this.scan = scan;
    this.window = scan.window();
    this.sink = sink;
    boolean trusts =
        checker == TextSink.Checker.SINK && window.isUtf8() && !scan.faults().tolerated();
    this.checkedUntil = trusts ? scan.position() + ALWAYS_CHECKED : Long.MAX_VALUE;
  }

  /** Gives the sink the segment's text. */
  public void read() throws IOException {
    if (!(scan.segment().aligned() || seek()) || !scan.begin()) {
      return;
    }
    do {
      int cut = nextBoundary();
      if (cut > window.start()) {
        give(cut);
        if (scan.endsAt(scan.position())) {
          return;
        }
      } else if (cut < window.limit()) {
        // Not a boundary, since no other task could find it; but the window need not grow.
        give(sink.lastCut(window.bytes(), cut, window.plainEnd(cut, window.limit())));
      }
    } while (window.fill());
    give(window.limit());
    scan.endsWithFile();
  }

  private boolean seek() throws IOException {
    while (scan.position() < scan.end() && window.require(1)) {
      int separator = firstSeparator(window.start());
      window.consume(Math.min(separator + 1, window.limit()));
      if (separator < window.limit()) {
        return true;
      }
    }
    return false;
  }

  /** The boundary that ends the segment, or else the last in the window, or else its start. */
  private int nextBoundary() {
    int at = window.limit();
    if (window.offset(at) >= scan.end()) {
      at =
          firstSeparator(
              Math.max(window.start(), window.index(Math.max(scan.position(), scan.end() - 1))));
      if (at < window.limit()) {
        return at + 1;
      }
    }
    byte[] bytes = window.bytes();
    while (at > window.start() && !sink.separates(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  private int firstSeparator(int from) {
    byte[] bytes = window.bytes();
    int at = from;
    while (at < window.limit() && !sink.separates(bytes[at])) {
      at++;
    }
    return at;
  }

  private void give(int to) throws IOException {
    if (to == window.start()) {
      return;
    }
    if (scan.position() < checkedUntil) {
      Slice text = window.decode(window.start(), to);
      sink.lines(text.array(), text.offset(), text.end());
    } else {
      sink.lines(window.bytes(), window.start(), to);
    }
    window.consume(to);
  }
}
