package dev.fanfold.engine.format.text;

import dev.fanfold.api.stage.Slice;
import dev.fanfold.engine.format.Cutting;
import dev.fanfold.engine.format.InputFile;
import dev.fanfold.engine.format.TextSink;
import java.io.IOException;

/**
 * Plain text for a tally, which needs no whole lines. There is a boundary after every byte that the
 * sink says separates tokens, so even one huge line is shared among tasks.
 */
public final class Tokens {
  /** A sink may find a fault only at the end, which for more than this is too long to wait. */
  private static final long MOST_UNCHECKED = 2L << 30;

  private final Scan scan;
  private final Window window;
  private final TextSink sink;

  private final boolean sinkChecks;

  /** The first chunk is always checked, so a file in another encoding is refused at once. */
  private boolean checksNext = true;

  public Tokens(Scan scan, TextSink sink, TextSink.Checker checker) {
    this.scan = scan;
    this.window = scan.window();
    this.sink = sink;
    InputFile file = scan.segment().file();
    this.sinkChecks =
        checker == TextSink.Checker.SINK
            && window.isUtf8()
            && !scan.faults().tolerated()
            && (file.cutting() != Cutting.NEVER || file.estimatedBytes() <= MOST_UNCHECKED);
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
    if (checksNext) {
      checksNext = !sinkChecks;
      Slice text = window.decode(window.start(), to);
      sink.lines(text.array(), text.offset(), text.end());
    } else {
      sink.lines(window.bytes(), window.start(), to);
    }
    window.consume(to);
  }
}
