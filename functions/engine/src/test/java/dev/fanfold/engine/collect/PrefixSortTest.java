package dev.fanfold.engine.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefixSortTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 16, 17, 128, 129, 5000, 32_769, 100_000})
  void sortsARangeAsTheJdksStableSortDoes(int size) {
    Random random = new Random(size);
    PrefixSort sort = new PrefixSort();
    for (long bits : new long[] {-1, 0, 1, 0x8101010101010107L, 0x1F1F1F0000000000L}) {
      long[] original = random.longs(size + 6).map(key -> key & bits).toArray();
      long[] keys = original.clone();
      int[] places = IntStream.range(0, keys.length).toArray();
      Integer[] expected = Arrays.stream(places).boxed().toArray(Integer[]::new);
      Arrays.sort(expected, 3, 3 + size, (a, b) -> Long.compareUnsigned(original[a], original[b]));

      sort.sort(keys, places, 3, 3 + size);

      assertThat(places).isEqualTo(Arrays.stream(expected).mapToInt(place -> place).toArray());
      assertThat(keys).isEqualTo(Arrays.stream(places).mapToLong(at -> original[at]).toArray());
    }
  }
}
