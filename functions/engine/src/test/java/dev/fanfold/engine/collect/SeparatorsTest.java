package dev.fanfold.engine.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fanfold.engine.format.TextSink;
import dev.fanfold.engine.run.Framing;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The bit tricks, against asking the predicate about each character. */
class SeparatorsTest {
  @Test
  void marksJustTheSeparatingBytes() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      BitSet separators = new BitSet();
      random.ints(random.nextInt(40), 0, 128).forEach(separators::set);
      boolean values = random.nextBoolean();
      int from = random.nextInt(9);
      int count = 1 + random.nextInt(20);
      byte[] text = new byte[from + 64 * count];
      random.nextBytes(text);
      BitSet expected = new BitSet();
      for (int at = from; at < text.length; at++) {
        expected.set(
            at - from,
            text[at] >= 0 ? separators.get(text[at]) : values && text[at] == TextSink.END);
      }

      long[] marks = new long[count];
      (values
              ? Separators.forValues(separators::get, 20)
              : Separators.forLines(separators::get, 20))
          .mark(text, from, marks, count);

      assertThat(BitSet.valueOf(marks)).isEqualTo(expected);
    }
  }

  @Test
  void findsEveryWideSeparatorAndNothingElse() {
    IntPredicate separator = c -> c % 97 == 3;
    WideSeparators wide = new WideSeparators(separator);
    int[] wrong =
        IntStream.range(0x80, 0x20000)
            .filter(c -> Character.getType(c) != Character.SURROGATE)
            .filter(
                c -> {
                  byte[] bytes = ("a" + Character.toString(c)).getBytes(UTF_8);
                  byte[] text = Arrays.copyOf(bytes, bytes.length + Framing.SLACK);
                  return wide.next(text, 0, bytes.length) != (separator.test(c) ? 1 : bytes.length);
                })
            .toArray();

    assertThat(wrong).isEmpty();
  }
}
