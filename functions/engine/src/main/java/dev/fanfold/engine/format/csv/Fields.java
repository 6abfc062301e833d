package dev.fanfold.engine.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import dev.fanfold.api.stage.Slice;
import dev.fanfold.engine.Limits;
import dev.fanfold.engine.format.text.Bytes;
import dev.fanfold.engine.format.text.TextBuffer;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one row at a time. Most lie in the row as they are, and are found there when they
 * are asked for. A row with a quote to unescape is parsed by FastCSV. The library sees each byte as
 * a Latin-1 character, and its fields are narrowed back, so UTF-8 passes through it undecoded.
 */
final class Fields {
  /** What a double quote means. */
  enum Quoting {
    USUAL,
    /** It is an ordinary character. */
    NONE
  }

  private final char separator;
  private final Feed feed = new Feed();
  private final TextBuffer unescaped = new TextBuffer();
  private @Nullable Iterator<Fields> parser;
  private Quoting quoting = Quoting.USUAL;

  /** Field i is {@code bytes[edges[2i], edges[2i + 1])}. */
  private int[] edges = new int[32];

  private byte[] bytes = {};
  private int found;
  private int rowStart;
  private int rowEnd;

  /** Where the next field begins; past the row's end if there is none. */
  private int next;

  Fields(char separator) {
    this.separator = separator;
  }

  /** Moves to a row that is not empty and that the {@link Framer} found well-formed. */
  void set(Slice row, Quoting quoting) {
    this.quoting = quoting;
    bytes = row.array();
    rowStart = row.offset();
    rowEnd = row.end();
    next = rowStart;
    found = 0;
  }

  /** Whether the row has this column, counted from zero. */
  boolean has(int column) {
    while (found <= column && next <= rowEnd) {
      findNext();
    }
    return column < found;
  }

  int count() {
    has(Integer.MAX_VALUE);
    return found;
  }

  /** The count without empty fields at the row's end. */
  int width() {
    int width = count();
    while (width > 0 && edges[2 * width - 2] == edges[2 * width - 1]) {
      width--;
    }
    return width;
  }

  /** A column that the row {@linkplain #has has} been found to have. */
  String get(int column, Charset charset) {
    int start = edges[2 * column];
    return new String(bytes, start, edges[2 * column + 1] - start, charset);
  }

  /** Appends a field, or nothing if the row is too short. */
  void append(int column, TextBuffer out) {
    if (has(column)) {
      out.append(bytes, edges[2 * column], edges[2 * column + 1]);
    }
  }

  private void findNext() {
    if (next == rowEnd || bytes[next] != '"' || quoting == Quoting.NONE) {
      int end = Bytes.find(bytes, next, rowEnd, separator);
      add(next, end);
      next = end + 1;
      return;
    }
    int quote = Bytes.find(bytes, next + 1, rowEnd, '"');
    if (quote + 1 < rowEnd && bytes[quote + 1] == '"') {
      parse();
    } else {
      add(next + 1, quote);
      next = quote + 2;
    }
  }

  private void add(int start, int end) {
    if (2 * found == edges.length) {
      edges = Arrays.copyOf(edges, 4 * found);
    }
    edges[2 * found] = start;
    edges[2 * found + 1] = end;
    found++;
  }

  private void parse() {
    if (parser == null) {
      parser =
          CsvReader.builder()
              .fieldSeparator(separator)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .maxBufferSize(Limits.RECORD_BYTES + (1 << 20))
              .build(new Handler(), feed)
              .iterator();
    }
    feed.offer(bytes, rowStart, rowEnd);
    parser.next();
    bytes = unescaped.bytes();
    next = rowEnd + 1;
  }

  /**
   * Gives the library one row and a CR, after which it asks for no more. An LF would not do: after
   * a quoted field with a lone CR in it, the library takes that for the rest of a CRLF.
   */
  private static final class Feed extends Reader {
    private final CharsetDecoder widener = ISO_8859_1.newDecoder();
    private byte[] rowArray = {};
    private ByteBuffer row = ByteBuffer.wrap(rowArray);
    private CharBuffer target = CharBuffer.allocate(0);

    void offer(byte[] bytes, int from, int to) {
      if (rowArray != bytes) {
        rowArray = bytes;
        row = ByteBuffer.wrap(bytes);
      }
      row.limit(to).position(from);
    }

    @Override
    public int read(char[] chars, int offset, int length) {
      if (target.array() != chars) {
        target = CharBuffer.wrap(chars);
      }
      widener.decode(row, target.limit(offset + length).position(offset), false);
      if (target.hasRemaining()) {
        target.put('\r');
      }
      return target.position() - offset;
    }

    @Override
    public void close() {}
  }

  private final class Handler extends CsvCallbackHandler<Fields> {
    @Override
    protected void beginRecord(long line) {
      unescaped.truncate(0);
      found = 0;
    }

    @Override
    protected void addField(char[] chars, int offset, int length, boolean quoted) {
      unescaped.appendLatin1(chars, offset, length);
      add(unescaped.size() - length, unescaped.size());
    }

    @Override
    protected Fields buildRecord() {
      return Fields.this;
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return found;
    }

    @Override
    protected void setComment(char[] chars, int offset, int length) {
      throw new IllegalStateException("comments are not enabled");
    }

    @Override
    protected void setEmpty() {
      throw new IllegalStateException("empty rows are not parsed");
    }
  }
}
