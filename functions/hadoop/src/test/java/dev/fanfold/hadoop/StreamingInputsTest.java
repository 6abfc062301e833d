package dev.fanfold.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class StreamingInputsTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({
    "packed/a.deflate, DeflateCodec",
    "packed/*.lz4, Lz4Codec",
    "plain -input plain/a, plain/a twice"
  })
  void whatAJarJobMayNotReadIsRefused(String inputs, String named) throws Exception {
    for (String name : List.of("packed/a.deflate", "packed/a.lz4", "plain/a")) {
      Files.createDirectories(root.resolve(name).getParent());
      Files.writeString(root.resolve(name), "x\n");
    }
    String command = "streaming -input " + inputs + " -output out -mapper cat";

    Jvm jvm = Jvm.fanfold(root, List.of(command.split(" "))).exited(2);

    assertThat(jvm.err()).contains("not supported", named).hasLineCount(1);
    assertThat(root.resolve("out")).doesNotExist();
  }
}
