package dev.fanfold.hadoop.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fanfold.engine.BadRequestException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CacheLinksTest {
  @TempDir Path root;

  @Test
  void aSharedLinkOutlivesTheFirstJobAndItsCopy() throws IOException {
    Path link = root.resolve("words");
    try (CacheLinks second = new CacheLinks()) {
      try (CacheLinks first = new CacheLinks()) {
        first.add(link.toString(), file("first", "a"));
        second.add(link.toString(), file("second", "a"));
      }
      Files.delete(root.resolve("first"));

      assertThat(link).hasContent("a");
    }
    assertThat(root).isDirectoryNotContaining(Files::isSymbolicLink);
  }

  @Test
  void jobsWithDifferentFilesCannotShareALink() throws IOException {
    String link = root.resolve("words").toString();
    try (CacheLinks first = new CacheLinks();
        CacheLinks second = new CacheLinks()) {
      first.add(link, file("first", "a"));

      assertThatThrownBy(() -> second.add(link, file("second", "b")))
          .isInstanceOf(BadRequestException.class);
    }
  }

  @Test
  void aDanglingLinkOfAnEarlierDriverIsReplaced() throws IOException {
    Path gone = root.resolve("fanfold-hadoop123/job/files/words");
    Path link = Files.createSymbolicLink(root.resolve("words"), gone);
    try (CacheLinks links = new CacheLinks()) {
      links.add(link.toString(), file("copy", "a"));

      assertThat(link).hasContent("a");
    }
    assertThat(root).isDirectoryNotContaining(Files::isSymbolicLink);
  }

  @Test
  void theUsersOwnLinksStay() throws IOException {
    Path gone = root.resolve("fanfold-hadoop/words");
    Path dangling = Files.createSymbolicLink(root.resolve("dangling"), gone);
    Path copy = file("copy", "a");
    Path good = Files.createSymbolicLink(root.resolve("good"), copy);
    try (CacheLinks links = new CacheLinks()) {
      links.add(good.toString(), copy);

      assertThatThrownBy(() -> links.add(dangling.toString(), copy))
          .isInstanceOf(BadRequestException.class);
    }
    assertThat(Files.readSymbolicLink(dangling)).isEqualTo(gone);
    assertThat(good).isSymbolicLink();
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(root.resolve(name), text);
  }
}
