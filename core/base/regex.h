#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace jitlens {

/// A regular expression of Perl's kind, over bytes. Any thread may search with it.
class Regex {
 public:
  /// The whole match, and then each group. One that took no part is empty.
  using Groups = std::vector<std::string_view>;

  /// One that is malformed finds nothing.
  explicit Regex(std::string_view expression);

  bool is_valid() const { return code_ != nullptr; }
  /// The first match that starts at `from` or later. None also if the search would backtrack without end.
  std::optional<Groups> search(std::string_view text, std::size_t from = 0) const;

  /// As an expression that matches just that text.
  static std::string escaped(std::string_view text);

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace jitlens
