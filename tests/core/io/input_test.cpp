#include "core/io/input.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <fstream>

#include "core/io/chunks.h"
#include "core/io/console_text.h"
#include "core/io/file.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens::io {
namespace {

using testing::HasSubstr;

std::string cleaned(std::string_view text) {
  std::string out;
  append_clean_lines(text, out);
  return out;
}

Contents contents_of(const std::filesystem::path& path) {
  return Contents(File::open(path).value());
}

TEST(ConsoleText, DropsWhatConsolesAndMailAdd) {
  EXPECT_EQ(cleaned("a\r\n\x1b[1;31mb\x1b[0m\n> > c\n>>\n"), "a\nb\nc\n\n");
  EXPECT_EQ(cleaned("2027-01-02T03:04:05.1234567Z   a\n[2027-01-02T03:04:05.123Z] b\n03:04:05 c"), "  a\nb\nc");
}

TEST(ConsoleText, EndsALineAtACarriageReturnAlone) {
  EXPECT_EQ(cleaned("50%\ra\r\r\n\r\nb\r"), "50%\na\n\nb\n");
}

TEST(ConsoleText, KeepsWhatOnlyLooksLikeIt) {
  constexpr std::string_view kText = "[2027-01-02T03:04:05.123+0000][debug] a\n>=b\n  12:00:00 c\n";
  EXPECT_EQ(cleaned(kText), kText);
}

TEST(Input, DecodesByTheByteOrderMarkAcrossBlocks) {
  const test::ScratchFolder folder;
  std::string utf16 = "\xff\xfe";
  std::string expected;
  for (int line = 0; line < 20'000; ++line) {
    utf16.append("\x3d\xd8\x00\xde\xe9\x00\r\0\n\0", 10);
    expected += "😀é\n";
  }
  EXPECT_EQ(test::text_of(folder.write("utf16", utf16)), expected);
  EXPECT_EQ(test::text_of(folder.write("utf8", "\xef\xbb\xbfplain\n")), "plain\n");
}

TEST(Input, UnpacksByContentAndKeepsTheStartOfACutFile) {
  const test::ScratchFolder folder;
  std::string text;
  for (std::uint32_t line = 0; line < 200'000; ++line) text += std::to_string(line * 2654435761U) + '\n';
  const std::string packed = test::run_program({"gzip"}, text).out;
  EXPECT_EQ(test::text_of(folder.write("whole.log", packed)), text);
  const std::string start = test::text_of(folder.write("cut.log", packed.substr(0, packed.size() / 2)));
  EXPECT_GT(start.size(), text.size() / 3);
  EXPECT_TRUE(text.starts_with(start));
}

TEST(Chunks, GiveEveryLineOnceAtAnySize) {
  const test::ScratchFolder folder;
  const std::string text = "a\n\nbb\n" + std::string(9000, 'c') + "\n\n\nd\nlast";
  const Contents contents = contents_of(folder.write("lines", text));
  for (const std::size_t size : {1, 2, 3, 7, 4096, 100'000}) {
    Progress progress;
    std::string joined;
    const auto merge = [&](const Chunk& chunk) {
      EXPECT_EQ(chunk.offset, joined.size());
      joined += chunk.text;
      EXPECT_TRUE(joined.ends_with('\n') || joined == text);
      return true;
    };
    ASSERT_TRUE(for_each_chunk(contents, progress, [](const Chunk&) {}, merge, size));
    EXPECT_EQ(joined, text) << size;
  }
}

TEST(Contents, SurviveGrowthAndDeletionButRefuseARewrittenFile) {
  const test::ScratchFolder folder;
  const std::filesystem::path path = folder.write("log", "first run\n");
  const Contents grown = contents_of(path);
  std::ofstream(path, std::ios::app) << "more\n";
  EXPECT_EQ(grown.read_all().value(), "first run\n");

  folder.write("log", "a second and longer run\n");
  EXPECT_THAT(grown.read_all().error().message, HasSubstr("has changed"));

  const Contents deleted = contents_of(path);
  std::filesystem::remove(path);
  EXPECT_EQ(deleted.read(2, 6).value(), "second");
}

TEST(ReadFile, RefusesPipesAndWhatIsPastTheLimit) {
  const test::ScratchFolder folder;
  ASSERT_EQ(::mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(read_file(folder.path() / "pipe").error().message, HasSubstr("not a regular file"));
  EXPECT_THAT(read_file(folder.write("big", "12345"), 4).error().message, HasSubstr("limit"));
}

}  // namespace
}  // namespace jitlens::io
