package dev.fanfold.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Passing over characters must find just what the JDK finds, for any pattern. */
class MatchesTest {
  private static final String[] ATOMS = {
    "a", "B", "é", "😀", "[A-Z]", "[^a-z]", "\\d", "\\[", ".", " ", "(B|1a)", "(?=B1)", "(?!a)",
    "(?<=a)", "(?<!B)", "(?i:b)", "\\b", "\\B", "^", "$", "\\z", "\\R", "B1aB1", "(B)\\1", "|", "日",
    "\\X", "\\p{L}", "(?iu:É)", "B.."
  };
  private static final String[] REPEATS = {"", "", "", "", "+", "*", "?", "{2}", "+?", "*+"};
  private static final String[] TEXT = {
    "a", "b", "B", "B1", "aB1", "1", " ", "é", "😀", "[", "\r", "\n", "日", "\u0301", "\u0085"
  };

  /** Were each byte a character, the second half of this would backtrack for ever. */
  @Test
  void anAttemptOnBytesIsGivenUpOnceItMeetsTextBeyondAscii() {
    Matches matches = new Matches(Pattern.compile("E(?:日+|(?:.*){12}x)"));
    matches.reset(("E" + "日".repeat(40)).getBytes(UTF_8));

    assertThat(matches.find()).isTrue();
    assertThat(matches.group(0)).hasSize(41);
  }

  @Test
  void agreesWithTheJdk() {
    Random random = new Random(1);
    for (int trial = 0; trial < 10_000; trial++) {
      StringBuilder regex = new StringBuilder();
      for (int atoms = 1 + random.nextInt(4); atoms > 0; atoms--) {
        String atom = ATOMS[random.nextInt(ATOMS.length)];
        regex.append(atom).append(atom.equals("|") ? "" : REPEATS[random.nextInt(REPEATS.length)]);
      }
      Pattern pattern = Pattern.compile(regex.toString());
      Matches matches = new Matches(pattern);
      for (int line = 0; line < 5; line++) {
        String text =
            random
                .ints(random.nextInt(12), 0, TEXT.length)
                .mapToObj(i -> TEXT[i])
                .collect(Collectors.joining());
        List<String> found = new ArrayList<>();
        for (matches.reset(text.getBytes(UTF_8)); matches.find(); ) {
          found.add(matches.group(0));
        }
        assertThat(found)
            .as("%s in %s", regex, text)
            .isEqualTo(pattern.matcher(text).results().map(match -> match.group()).toList());
      }
    }
  }
}
