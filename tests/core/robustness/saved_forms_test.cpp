#include <map>

#include "core/base/text.h"
#include "tests/core/robustness/samples.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

std::string around_each_line(std::string_view text, std::string_view before, std::string_view after = {}) {
  std::string saved;
  while (!text.empty()) saved.append(before).append(take_until(text, '\n')).append(after) += '\n';
  return saved;
}

std::string encoded(const std::string& text, const char* encoding) {
  return run_program({"iconv", "-f", "UTF-8", "-t", encoding}, "\xEF\xBB\xBF" + text).out;
}

std::map<std::string, std::string> saved_forms(const std::string& text) {
  const std::string crlf = around_each_line(text, "", "\r");
  return {
      {"CRLF", crlf},
      {"CRLF converted twice", around_each_line(text, "", "\r\r")},
      {"byte order mark", "\xEF\xBB\xBF" + text},
      {"PowerShell", encoded(crlf, "UTF-16LE")},
      {"big-endian UTF-16", encoded(text, "UTF-16BE")},
      {"colours", around_each_line(text, "\x1b[1;32m", "\x1b[0m\x1b[K")},
      {"tput and a title", "\x1b]0;~/shop\a" + around_each_line(text, "", "\x1b(B\x1b[m")},
      {"GitHub", "\xEF\xBB\xBF" + around_each_line(text, "2027-01-02T03:04:05.1234567Z ")},
      {"gh run view", around_each_line(text, "test (17)\tRun tests\t2027-01-02T03:04:05.1234567Z ")},
      {"GitLab", around_each_line(text, "2027-01-02T03:04:05.123456Z 01O ")},
      {"Jenkins", around_each_line(text, "[2027-01-02T03:04:05.123Z] ", "\r")},
      {"Jenkins, as shown", around_each_line(text, "03:04:05  ")},
      {"Maven", around_each_line(text, "[\x1b[1;34mINFO\x1b[m] ")},
      {"Ant", around_each_line(text, "     [java] ")},
      {"Compose", around_each_line(text, "\x1b[36mapp-1  | \x1b[0m")},
      {"Maven in Compose in CI", around_each_line(text, "03:04:05 app-1 | [INFO] ")},
      {"kubectl", around_each_line(text, "[pod/shop-7d/app] 2027-01-02T03:04:05.1-05:00 ")},
      {"mail", around_each_line(text, "> ")},
      {"blanks at line ends", around_each_line(text, "", "   ")},
      {"no last newline", text.substr(0, text.find_last_not_of('\n') + 1)},
      {"more last newlines", text + "\n\n"},
  };
}

// Without the input's size, which a saved form may change.
std::string result_of(std::string text) {
  const auto recording = load_text(std::move(text));
  std::const_pointer_cast<Recording>(recording)->inputs.front().size = 0;
  return everything_in(*recording, 5) + (recording->complete ? "whole" : "cut");
}

using AsSaved = testing::TestWithParam<Sample>;

TEST_P(AsSaved, AnInputGivesTheSameResult) {
  const std::string text = GetParam().text();
  const std::string expected = result_of(text);
  for (const auto& [form, saved] : saved_forms(text)) {
    SCOPED_TRACE(form);
    EXPECT_NO_THROW(EXPECT_EQ(result_of(saved), expected));
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, AsSaved, every_sample(), sample_name);

}  // namespace
}  // namespace jitlens::test
